"""Nobody is dealt into a timed game while they have cards in another."""

from collections.abc import Collection, Iterable

from django.db import connection
from django.utils.translation import gettext as _

from games.engine.snapshot import state_from_json
from games.errors import RefusedError
from games.kinds import those_that
from games.models import Member, Player, Room

# The first key of PostgreSQL's advisory locks on people who are being dealt in.
_DEALING = 1
_CLAIM = "SELECT id FROM unnest(%s::integer[]) AS id WHERE NOT pg_try_advisory_xact_lock(%s, id)"


def on_the_clock(user_ids: Iterable[int | None]) -> set[int]:
    """Not someone who has got away, has left, or whose seat a bot is playing."""
    seats = Player.objects.filter(
        user__in=user_ids,
        is_remote=False,
        leaving=False,
        has_stand_in=False,
        game__finished_at=None,
        game__room__turn_seconds__gt=0,
    ).exclude(game__room__kind_name__in=those_that("is_for_the_queue"))
    return {
        user_id
        for user_id, seat, snapshot in seats.values_list("user", "seat", "game__snapshot")
        if state_from_json(snapshot).is_in(seat)
    }


def claim(user_ids: Collection[int]) -> set[int]:
    """Holds these people until the commit, and returns those who are not free.

    It never waits, so it has no place in the order of locks: someone whom another table is
    dealing in at this instant is not free. SQLite has one writer at a time, and needs no lock.
    """
    taken: set[int] = set()
    if connection.vendor == "postgresql" and user_ids:
        with connection.cursor() as cursor:
            cursor.execute(_CLAIM, [sorted(user_ids), _DEALING])
            taken = {user_id for (user_id,) in cursor.fetchall()}
    return taken | on_the_clock(user_ids)


def busy_among(members: Iterable[Member], room: Room) -> list[Member]:
    """Those who cannot be dealt in here. The rest are held until the commit."""
    if not room.turn_seconds:
        return []
    people = {each.user_id: each for each in members if each.user_id and not each.is_bot}
    busy = claim(people)
    return [member for user_id, member in people.items() if user_id in busy]


def refusal_for(member: Member) -> RefusedError:
    return RefusedError(_("%(name)s is playing another timed game.") % {"name": member.name})
