from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.sockets.room import RoomConsumer

_nowhere: Any = WebsocketDenier.as_asgi()
_room: Any = RoomConsumer.as_asgi()  # Django's types know only HTTP views.
socket_routes: list[Any] = [re_path(r"^ws/r/(?P<code>[A-Z0-9]{6})/$", _room), re_path("", _nowhere)]
