from typing import Any

from django.urls import re_path

from games.sockets.room import RoomConsumer

_room: Any = RoomConsumer.as_asgi()  # Django's types know only HTTP views.
socket_routes: list[Any] = [re_path(r"^ws/r/(?P<code>[A-Z0-9]{6})/$", _room)]
