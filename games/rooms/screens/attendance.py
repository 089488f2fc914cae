"""Which screens are open. They are rows, so that the limit holds across processes."""

from collections.abc import Collection
from typing import NamedTuple

from django.core import signing
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts import throttle
from games import waits
from games.live.changes import changing_table
from games.live.holdups import unless_stuck
from games.live.screens import whole_screen
from games.live.table import read_table
from games.live.updates import Update
from games.models import DisplayLink, Room, Screen
from games.models.screen import MOST_SCREENS

# For one link. Four screens on a bad line stay well under it.
ARRIVALS = throttle.Limit("screens", times=240, seconds=60)
# A screen tries again, and must not keep the threads on which players arrive.
_LOCK_SECONDS = 0.25
_SALT = "screen"


class ScreenPass(NamedTuple):
    screen_id: int
    link_id: int


def ticket_for(link: DisplayLink) -> str:
    """What a page opens its socket with. It is signed, so codes cannot be guessed there."""
    return signing.dumps(link.code, salt=_SALT)


def is_full(link: DisplayLink) -> bool:
    return link.screens.still_open().count() >= MOST_SCREENS


def admit(ticket: str, page: str) -> ScreenPass | None:
    try:
        links = DisplayLink.objects.filter(code=signing.loads(ticket, salt=_SALT))
    except signing.BadSignature:
        return None
    if (link := links.first()) is None:
        return None
    throttle.spend(ARRIVALS, link.pk)
    # The lock without `changing_table`, as a screen that reconnects is no news to the players.
    with transaction.atomic():
        with waits.for_row((Room, link.room_id), _LOCK_SECONDS):
            room = Room.objects.select_for_update().get(pk=link.room_id)
        if room.closed_at or not links.exists():
            return None
        link.screens.filter(page=page).delete()
        link.screens.lost().delete()
        if is_full(link):
            return None
        screen = link.screens.create(page=page)
        if not room.has_screens:
            _note_whether_any_is_open(room.pk)
    return ScreenPass(screen.pk, link.pk)


def table_for(screen_pass: ScreenPass) -> Update | None:
    """None once its link has ended, or its room has closed."""
    links = DisplayLink.objects.filter(pk=screen_pass.link_id, room__closed_at=None)
    link = links.first()
    return whole_screen(read_table(link.room_id), link) if link else None


def leave(screen_pass: ScreenPass) -> None:
    Screen.objects.filter(pk=screen_pass.screen_id).delete()


def call_roll(passes: Collection[ScreenPass]) -> dict[int, int]:
    """The room's version, by the id of each screen that may stay."""
    screens = Screen.objects.filter(pk__in=[each.screen_id for each in passes])
    screens.update(seen_at=timezone.now())
    return dict(screens.filter(link__room__closed_at=None).values_list("pk", "link__room__version"))


def sweep() -> None:
    """Rooms whose screens have all gone stop drawing for them."""
    Screen.objects.lost().delete()
    has_none = ~Exists(Screen.objects.filter(link__room=OuterRef("pk")))
    for room in Room.objects.filter(has_none, has_screens=True, closed_at=None):
        with unless_stuck():
            _note_whether_any_is_open(room.pk)


def _note_whether_any_is_open(room_id: int) -> None:
    with changing_table(room_id) as table:
        table.room.has_screens = Screen.objects.filter(link__room=room_id).exists()
        table.room.save(update_fields=["has_screens"])
