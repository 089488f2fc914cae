"""A kept room sleeps while it is empty. Its use comes in evenings, with long gaps between them."""

from datetime import timedelta

from django.utils import timezone

from games.live.broadcast import end_display_link
from games.live.table import ChangingTable

GAP = timedelta(hours=6)


def note_use(table: ChangingTable) -> None:
    """Someone has come in, or a game is dealt."""
    room, now = table.room, timezone.now()
    if room.is_kept and now - room.used_at > GAP and not table.running:
        room.evening_began_at, table.deal, table.stopped = now, None, None
    room.used_at, room.is_asleep = now, False
    room.save(update_fields=["evening_began_at", "used_at", "is_asleep"])


def put_to_sleep(table: ChangingTable) -> None:
    """No sweep looks at it until someone comes in."""
    end_display_link(table)
    table.room.is_asleep = True
    table.room.save(update_fields=["is_asleep"])
