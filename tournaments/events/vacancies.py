"""A knockout's seats pass down the line until their table begins. Hold the event's lock."""

from itertools import chain

from accounts.models import User
from tournaments.events import online
from tournaments.events.lock import note, round_in_play
from tournaments.events.scorebook import Scorebook
from tournaments.models import Deed, Entry, Event, Seat


def reseat(event: Event, actor: User | None) -> None:
    """Call when someone has left the event, or come back to it."""
    for seat, heir in _handovers(event):
        former, seat.entry, seat.is_absent = seat.entry, heir, False
        seat.save()
        online.change_occupant(seat)
        note(event, actor, Deed.SEAT_PASSED, heir, former, at=seat.table)


def next_in_line(event: Event, leaver: Entry) -> Entry | None:
    """Who would go through in their place, if they withdrew now."""
    if not event.has_knockout or event.is_over:
        return None
    if round_in_play(event):
        handovers = _handovers(event, without=leaver.pk)
        return next((heir for seat, heir in handovers if seat.entry == leaver), None)
    book = Scorebook(event)
    if not book.rounds or not leaver.seats.filter(
        table__round__released_at=None, table__round__is_knockout=True
    ):
        return None
    through = set(chain(*book.qualifiers(book.rounds[-1], book.active)))
    instead = chain(*book.qualifiers(book.rounds[-1], book.active - {leaver.pk}))
    return next((book.entries[pk] for pk in instead if pk not in through), None)


def _handovers(event: Event, without: int | None = None) -> list[tuple[Seat, Entry]]:
    playing = round_in_play(event) if event.has_knockout and not event.is_over else None
    if playing is None or not playing.is_knockout or playing.number == 1:
        return []
    book = Scorebook(event)
    before, itself = book.rounds[-2:]
    unbegun = Seat.objects.filter(table__round=playing, table__game=None, table__results=None)
    seats = list(unbegun.select_related("entry", "table__round").order_by("table", "position"))
    settled = itself.entrants - {seat.entry_id for seat in seats}
    groups = book.qualifiers(before, (book.active - {without}) | settled)
    through = set(chain(*groups))
    spare = [seat for seat in seats if seat.entry_id not in through]
    unseated = [pk for pk in chain(*groups) if pk not in itself.entrants]
    came_from = {pk: number for number, table in enumerate(before.seating) for pk in table}
    handovers = []
    # First to someone from the same table, and then to whoever is left.
    for same_table_only in (True, False):
        for seat in list(spare):
            origin = came_from.get(seat.entry_id)
            heirs = (pk for pk in unseated if not same_table_only or came_from.get(pk) == origin)
            if (heir := next(heirs, None)) is not None:
                handovers.append((seat, book.entries[heir]))
                unseated.remove(heir)
                spare.remove(seat)
    return handovers
