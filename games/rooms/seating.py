"""What a host may do to the next game's seats, at either table.

Each says what should come to be, or what the host saw, so that a stale sheet does no harm.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.engine.chance import SYSTEM_RANDOM
from games.errors import RefusedError
from games.live import rotation
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, Notice
from games.live.two_tables import second_table_of
from games.models import HostsChoice, Member
from games.rooms import hosting


@contextmanager
def _arranging(room_id: int, user_id: int, *, at_second: bool) -> Iterator[ChangingTable]:
    with hosting.as_host(room_id, user_id) as table:
        if not at_second:
            yield table
        elif room := second_table_of(table.room):
            with changing_table(room.pk) as second:
                yield second
        else:
            raise RefusedError(_("This room has only one table now."))


def swap(room_id: int, user_id: int, first: int, second: int, *, at_second: bool = False) -> None:
    """Of two members, of whom the `first` sits just before the `second`."""
    with _arranging(room_id, user_id, at_second=at_second) as table:
        lineup = table.lineup
        ids = [member.pk for member in lineup]
        if first not in ids[:-1] or ids[(seat := ids.index(first)) + 1] != second:
            raise RefusedError(_("The seats changed meanwhile. Look again."))
        lineup[seat], lineup[seat + 1] = lineup[seat + 1], lineup[seat]
        _store(table, lineup)


def shuffle(room_id: int, user_id: int, *, at_second: bool = False) -> None:
    with _arranging(room_id, user_id, at_second=at_second) as table:
        before = lineup = table.lineup
        while len(before) > 1 and lineup == before:
            lineup = SYSTEM_RANDOM.sample(before, len(before))
        _store(table, lineup)
        table.notices.append(Notice(gettext_noop("The next game’s seats are shuffled.")))


def _store(table: ChangingTable, lineup: list[Member]) -> None:
    rotation.seat(table.members, lineup)
    Member.objects.bulk_update(table.members, ["position", "has_chair"])


def choose(
    room_id: int, user_id: int, member_id: int, choice: str, *, at_second: bool = False
) -> None:
    """For the next game only. An empty `choice` leaves it to their turn."""
    if choice and choice not in HostsChoice.values:
        raise RefusedError(
            _("That message has a missing or wrong “%(field)s”.") % {"field": "choice"}
        )
    with _arranging(room_id, user_id, at_second=at_second) as table:
        member = next((person for person in table.people_here if person.pk == member_id), None)
        if member is None:
            raise RefusedError(_("The seats changed meanwhile. Look again."))
        if member.only_watching:
            raise RefusedError(_("%(name)s has chosen to watch.") % {"name": member.name})
        if member.hosts_choice == choice:
            raise NoChangeError
        member.hosts_choice = choice
        member.save(update_fields=["hosts_choice"])
        picked = [p for p in table.people_here if p.hosts_choice == HostsChoice.PLAYS]
        if choice == HostsChoice.PLAYS and len(picked) > table.room.seats:
            raise RefusedError(_("You have chosen someone for every seat. Have one sit out first."))
        if choice == HostsChoice.SITS_OUT and member.user_id != user_id:
            wording = gettext_noop("The host has you sit out the next game.")
            table.notices.append(Notice(wording, only_for=member))
