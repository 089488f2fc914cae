"""The short code that is a room's address and, for a private room, its only secret."""

import re
import secrets

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest

from accounts import throttle
from accounts.models import User
from accounts.queries import built_once, first
from accounts.spelling import folded
from games.models import Member, Room
from games.models.room import CODE_LENGTH
from games.rooms import regulars

# No vowels, so no words, and nothing that can be taken for 0 or 1.
ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
WRONG_CODES = (
    throttle.Limit("codes-minute", 20, 60, is_on_guesses=True),
    throttle.Limit("codes-hour", 100, 3600, is_on_guesses=True),
)


def new_code() -> str:
    return new_codes(1).pop()


def new_codes(count: int) -> set[str]:
    codes: set[str] = set()
    while missing := count - len(codes):
        codes |= {_any_code() for _ in range(missing)}
        codes -= set(Room.objects.filter(code__in=codes).values_list("code", flat=True))
    return codes


def _any_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def normalise(typed: str) -> str:
    """Accepts any case, spaces and dashes, and a whole pasted link."""
    if link := re.search(r"/r/([^/?#\s]+)", typed):
        typed = link[1]
    return re.sub(r"[^A-Z0-9]", "", folded(typed).upper())


@built_once
def _called(code: str, user_id: int | None) -> QuerySet[Room]:
    rows = Member.objects.filter(room=OuterRef("pk"), user=user_id, user__isnull=False)
    return Room.objects.filter(code=code).annotate(knows_them=Exists(rows))


def find_room(request: HttpRequest, player: User | None, typed: str) -> Room | None:
    """Raises `ThrottledError`, even for a right code, once an address has guessed too often."""
    room = first(_called(normalise(typed), player.pk if player else None))
    is_known = room is not None and vars(room)["knows_them"]
    if room is None and player:
        room = once_called(normalise(typed), player)
        is_known = room is not None
    if room and (room.is_public or is_known):
        return room
    count_guess(request, is_right=room is not None)
    return room


def once_called(code: str, player: User) -> Room | None:
    """A replaced code leads only the room's own people to it."""
    theirs = (member.room for member in regulars.memberships_of(player).select_related("room"))
    return next((room for room in theirs if code in room.former_codes), None)


def link_for(member: Member) -> str:
    """Empty if their room has had a new link, and they are no longer one of its people."""
    room = member.room
    if room.former_codes and member.left_at:
        assert member.user is not None
        if not regulars.memberships_of(member.user).filter(room=room).exists():
            return ""
    return room.get_absolute_url()


def count_guess(request: HttpRequest, *, is_right: bool) -> None:
    for limit in WRONG_CODES:
        if is_right:
            throttle.check(limit, request)
        else:
            throttle.spend(limit, request)
