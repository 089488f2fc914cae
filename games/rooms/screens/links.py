"""The display link: what a host does with it, and how a TV finds it."""

import re
import secrets

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import throttle
from games.errors import ForbiddenError, RefusedError
from games.live.broadcast import end_display_link
from games.live.changes import NoChangeError, changing_table
from games.models import DisplayLink
from games.models.screen import DISPLAY_CODE_LENGTH
from games.rooms import codes, hosting

NEW_LINKS = throttle.Limit("display-links", times=20, seconds=600)
# A TV's keyboard has its digits on another page.
_LETTERS = "".join(filter(str.isalpha, codes.ALPHABET))


def of_room(room_id: int) -> DisplayLink | None:
    return DisplayLink.objects.filter(room=room_id).select_related("maker").first()


def make(room_id: int, user_id: int, language: str, *, replacing: str = "") -> None:
    """A link is replaced only by naming its id, so a second tap does not undo the first."""
    with changing_table(room_id) as table:
        hosting.check_host(table, user_id)
        if (former := of_room(room_id)) and str(former.pk) != replacing:
            raise NoChangeError
        if table.room.parent_id:
            raise RefusedError(_("A TV shows table 1."))
        if table.room.is_locked:
            raise ForbiddenError(_("This room is locked to newcomers."))
        throttle.spend(NEW_LINKS, user_id)
        end_display_link(table)
        DisplayLink.objects.create(
            room=table.room,
            code=_new_code(),
            maker=table.member(user_id),
            language=former.language if former else language,
        )


def turn_off(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        hosting.check_host(table, user_id)
        end_display_link(table)


def set_language(room_id: int, user_id: int, language: str) -> None:
    with changing_table(room_id) as table:
        hosting.check_host(table, user_id)
        if language not in dict(settings.LANGUAGES):
            raise RefusedError(_("The site does not have that language."))
        DisplayLink.objects.filter(room=room_id).update(language=language)


def end_those_of(user_id: int) -> None:
    for link in DisplayLink.objects.filter(maker__user=user_id, room__closed_at=None):
        with changing_table(link.room_id) as table:
            end_display_link(table, made_by=link.maker)


def normalise(typed: str) -> str:
    """Accepts any case, spaces and dashes, and a whole pasted link."""
    return codes.normalise(re.sub(r"(?i)^.*/tv/", "", typed))


def find(request: HttpRequest, typed: str) -> DisplayLink | None:
    """Its guesses are counted with those at room codes, since a screen shows the room's code."""
    link = DisplayLink.objects.filter(code=normalise(typed)).select_related("room").first()
    codes.count_guess(request, is_right=link is not None)
    return link


def _new_code() -> str:
    while True:
        code = "".join(secrets.choice(_LETTERS) for _ in range(DISPLAY_CODE_LENGTH))
        if not DisplayLink.objects.filter(code=code).exists():
            return code
