"""Changing who sits where: in a draft, or with real cards between games."""

from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.errors import RefusedError
from tournaments.events import tally
from tournaments.events.acting import check_running, entry_in, organising, table_in
from tournaments.events.lock import note
from tournaments.models import Deed, Event, Seat, Table


def swap(event_id: int, organiser: User, seat_ids: list[int]) -> None:
    with organising(event_id, organiser) as event:
        check_running(event)
        if len(set(seat_ids)) != 2:
            raise RefusedError(_("Choose exactly two players to swap."))
        seats = list(Seat.objects.filter(table__round__event=event, pk__in=seat_ids))
        if len(seats) != 2 or seats[0].table.round_id != seats[1].table.round_id:
            raise RefusedError(
                _("That round has been drawn again since you opened it. Nothing was changed.")
            )
        a, b = seats
        for seat in seats:
            _check_unsettled(event, seat.table)
        if (
            Seat.objects.filter(
                entry__in=[a.entry_id, b.entry_id], table__round=a.table.round_id
            ).count()
            > 2
        ):
            raise RefusedError(
                _("One of them has already changed tables in this round. Move them instead.")
            )
        a.table, a.position, b.table, b.position = b.table, b.position, a.table, a.position
        Seat.objects.bulk_update(seats, ["table", "position"])
        note(event, organiser, Deed.SWAPPED, a.entry, b.entry, at=a.table.round)


def seat_at(event_id: int, organiser: User, entry_id: int, table_id: int) -> None:
    """Moves someone to another table, or gives a late arrival a seat in the round under way."""
    with organising(event_id, organiser) as event:
        check_running(event)
        entry, table = entry_in(event, entry_id), table_in(event, table_id)
        if table.round.is_knockout or event.is_duplicate:
            raise RefusedError(_("These tables keep their sizes. Swap two players instead."))
        if not entry.is_in:
            raise RefusedError(_("%(name)s is not in the event.") % {"name": entry.shown_name})
        seat = entry.seats.filter(table__round=table.round).order_by("is_absent").first()
        former = seat.table if seat else None
        if former == table:
            return
        _check_unsettled(event, table, between_games=True)
        if _present(table) >= MAX_PLAYERS:
            raise RefusedError(_("%(table)s is full.") % {"table": table})
        if seat:
            _leave(event, seat, table)
        position = table.seats.aggregate(last=Max("position", default=-1))["last"] + 1
        table.seats.update_or_create(
            entry=entry, defaults={"position": position, "is_absent": False}
        )
        if former and not _present(former):
            tally.call_off_the_rest(event, former)
        note(event, organiser, Deed.MOVED, entry, at=table)


def _leave(event: Event, seat: Seat, destination: Table) -> None:
    """A seat that has results stays, empty. Nobody may play the same game number twice."""
    former = seat.table
    if former.round.released_at is None and _present(former) <= MIN_PLAYERS:
        raise RefusedError(
            _("That would leave %(table)s with fewer than three.") % {"table": former}
        )
    if not former.results.exists():
        seat.delete()
    elif tally.games_left(event, former) == tally.games_left(event, destination):
        seat.is_absent = True
        seat.save()
    else:
        wording = _(
            "%(table)s and %(other)s have not played the same games. Enter their results first."
        )
        raise RefusedError(wording % {"table": former, "other": destination})


def _present(table: Table) -> int:
    return table.seats.filter(is_absent=False).count()


def _check_unsettled(event: Event, table: Table, *, between_games: bool = False) -> None:
    if event.is_online and table.round.released_at:
        raise RefusedError(_("Online, seats are fixed once the round is released."))
    if table.finished_at or (table.results.exists() and not between_games):
        raise RefusedError(_("%(table)s already has a result. Undo it first.") % {"table": table})
