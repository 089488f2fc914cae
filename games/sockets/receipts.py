"""A page sends a message again until it is answered. Here every copy gets the first one's fate."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.engine import Action
from games.errors import RefusedError
from games.models import Cause, Receipts, StoredMove
from games.sockets.messages import bad_field

_STAMP = re.compile(r"([a-z0-9]{1,16})-([0-9]{1,9})")
_PAGES_OF_A_MEMBER = 8


class Stamp(NamedTuple):
    """A page numbers its messages, and sends each only once the one before is answered."""

    page: str
    number: int


def stamp_of(message: dict[str, Any]) -> Stamp | None:
    if "id" not in message:
        return None
    if not (match := _STAMP.fullmatch(str(message["id"]))):
        raise bad_field("id")
    return Stamp(match[1], int(match[2]))


def once(member_id: int, stamp: Stamp, act: Callable[[], None]) -> None:
    """The receipt is stored with whatever `act` stores, so neither can outlive the other."""
    with transaction.atomic():
        row, _created = Receipts.objects.select_for_update().get_or_create(member_id=member_id)
        earlier = (entry for entry in row.latest if entry[0] == stamp.page)
        _page, number, refusal = next(earlier, (stamp.page, 0, ""))
        if stamp.number > number:
            refusal = _refusal_of(act)
            others = [entry for entry in row.latest if entry[0] != stamp.page]
            row.latest = [*others, [*stamp, refusal]][-_PAGES_OF_A_MEMBER:]
            row.used_at = timezone.now()
            row.save()
    if refusal:
        raise RefusedError(refusal)


def _refusal_of(act: Callable[[], None]) -> str:
    try:
        act()
    except RefusedError as refusal:
        return str(refusal)
    return ""


def was_played(member_id: int, message: dict[str, Any]) -> bool:
    """A card needs no row of its own: its copy is stale, and the move that it made is stored."""
    game, seq = message.get("game"), message.get("seq")
    if not (isinstance(game, str) and game.isalnum() and isinstance(seq, int) and 0 <= seq < 2**31):
        return False
    theirs = StoredMove.objects.filter(
        game__key=game, game__players__member=member_id, game__players__seat=F("seat")
    )
    first = theirs.filter(seq__gt=seq, action=Action.PLAY).values_list("cards", "cause").first()
    return first == (message.get("card"), Cause.CHOICE)
