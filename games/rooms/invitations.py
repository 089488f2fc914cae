"""What a room's link may carry for whoever opens it: a language, and a way of playing by ear."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.http import urlencode

from accounts import wishes
from accounts.models import User
from games.models import Room

_TAKEN_UP = "getaway.invitation"


class Welcome(NamedTuple):
    """What the door has to say of it."""

    language_name: str = ""
    has_set_language: bool = False
    ear: str = ""
    is_ear_on: bool = False


def _carried_by(request: HttpRequest) -> dict[str, str]:
    """A link that a chat app has cut short or added to still opens the room."""
    language, ear = request.GET.get("lang", ""), request.GET.get("ear", "")
    known = {"lang": wishes.is_language(language) and language, "ear": ear in wishes.BY_EAR and ear}
    return {name: value for name, value in known.items() if value}


def path_to(room: Room, request: HttpRequest) -> str:
    query = urlencode(_carried_by(request))
    return room.get_absolute_url() + (query and f"?{query}")


def take_up(request: HttpRequest, player: User | None) -> None:
    """At the door. Opening a link changes only cookies, and only where nothing was chosen."""
    carried = _carried_by(request)
    language, ear = carried.get("lang", ""), carried.get("ear", "")
    has_chosen = wishes.language_of_browser(request) or (player and player.language)
    is_news = language not in ("", request.LANGUAGE_CODE)
    if language and not has_chosen:
        wishes.keep_language(request, language)
        translation.activate(language)
        request.LANGUAGE_CODE = language
    if ear and not player and not wishes.ear_of(request):
        wishes.wish_for_ear(request, ear)
    reader = player or wishes.visitor(request)
    request.META[_TAKEN_UP] = Welcome(
        language_name=str(dict(settings.LANGUAGES)[language]) if is_news else "",
        has_set_language=not has_chosen,
        ear=ear,
        is_ear_on=all(getattr(reader, k) == v for k, v in wishes.BY_EAR.get(ear, {}).items()),
    )


def welcome_of(request: HttpRequest) -> Welcome:
    welcome: Welcome = request.META.get(_TAKEN_UP, Welcome())
    return welcome
