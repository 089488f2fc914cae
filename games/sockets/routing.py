from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from games.sockets.bot import BotConsumer
from games.sockets.personal import PersonalConsumer
from games.sockets.room import RoomConsumer
from games.sockets.screen import ScreenConsumer

_nowhere: Any = WebsocketDenier.as_asgi()
_room: Any = RoomConsumer.as_asgi()  # Django's types know only HTTP views.
_personal: Any = PersonalConsumer.as_asgi()
_screen: Any = ScreenConsumer.as_asgi()
socket_routes: list[Any] = [
    re_path(r"^ws/r/(?P<code>[A-Z0-9]{6})/$", _room),
    re_path(r"^ws/me/$", _personal),
    re_path(r"^ws/tv/$", _screen),
    re_path("", _nowhere),
]
_bot: Any = BotConsumer.as_asgi()
# A bot sends a token and no cookie, so its origin does not matter.
token_routes: list[Any] = [re_path(r"^ws/bot/v1/$", _bot)]
