"""Seeding a season's final from its table."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from tournaments.clubs.season import SeasonRow, SeasonTable, whole_table
from tournaments.clubs.season_planning import locked_season
from tournaments.events import control, entries, people
from tournaments.events.lock import note, store
from tournaments.models import Deed, Event, Format, Role, Season, Seeding, Status, Venue

MAX_FINALISTS = 100


class Cut(NamedTuple):
    through: list[SeasonRow]
    # Those who are level across the line, and how many places are left for them.
    tied: list[SeasonRow]
    places_left: int


def cut_at(rows: list[SeasonRow], places: int) -> Cut:
    if places >= len(rows) or rows[places].rank != rows[places - 1].rank:
        return Cut(rows[:places], [], 0)
    level = rows[places].rank
    through = [row for row in rows if row.rank < level]
    return Cut(through, [row for row in rows if row.rank == level], places - len(through))


def contenders(season: Season, table: SeasonTable) -> list[SeasonRow]:
    banned = set(season.club.memberships.filter(role=Role.BANNED).values_list("user", flat=True))
    return [row for row in table.rows if row.player.user_id not in banned]


def standing_final(season: Season) -> Event | None:
    return season.final if season.final and season.final.status != Status.CANCELLED else None


def seed(
    season: Season,
    organiser: User,
    places: int,
    chosen: Collection[int],
    like: Event,
    settings: Mapping[str, object],
) -> Event:
    """`chosen` are the ids of the players who are taken from a tie for the last places."""
    with locked_season(season) as present:
        if standing_final(present):
            raise RefusedError(
                _("This season already has a final. To seed another, cancel that one first.")
            )
        finalists = _finalists(contenders(present, whole_table(present)), places, chosen)
        event = control.create(_final_like(like, settings, len(finalists)), organiser)
        note(event, organiser, Deed.SEEDED, count=len(finalists))
        roll = people.Roll(event)
        for row in finalists:
            entry = roll.entry_for_line(roll.lines[row.player.pk])
            if event.is_online and entry.user is None:
                wording = _("%(name)s is not a member with an account, so cannot play online.")
                raise RefusedError(wording % {"name": entry.name})
            entry.given_seed = row.rank
            entries.admit(event, organiser, entry, over_capacity=True)
        store(event)
        present.final = event
        present.save()
    return event


def _finalists(rows: list[SeasonRow], places: int, chosen: Collection[int]) -> list[SeasonRow]:
    if places > len(rows):
        wording = _("The table has only %(count)d players to choose from.")
        raise RefusedError(wording % {"count": len(rows)})
    cut = cut_at(rows, places)
    taken = [row for row in cut.tied if row.player.pk in chosen]
    if len(taken) < cut.places_left:
        wording = _(
            "%(tied)d players are tied in place %(place)d, with room for %(left)d. "
            "Tick who plays, or tick them all for a larger final."
        )
        raise RefusedError(
            wording % {"tied": len(cut.tied), "place": cut.tied[0].rank, "left": cut.places_left}
        )
    return cut.through + taken


def _final_like(like: Event, settings: Mapping[str, object], size: int) -> Event:
    # Chance, and not a rating, orders the finalists who are level in the table.
    fixed = {"about": "", "cut": None, "capacity": size, "seeding": Seeding.RANDOM}
    event = Event(**control.settings_of(like) | fixed | dict(settings))
    event.starts_itself = False
    event.is_duplicate &= event.venue == Venue.ONLINE and event.format != Format.KNOCKOUT
    return event


def is_outdated(final: Event, table: SeasonTable) -> bool:
    """Whether a final that has not begun was seeded from other places than today's."""
    if final.status != Status.OPEN:
        return False
    ranks = {row.player.pk: row.rank for row in table.rows}
    seeded = final.entries.exclude(given_seed=None).values_list("club_player", "given_seed")
    return any(player and ranks.get(player) != seed for player, seed in seeded)
