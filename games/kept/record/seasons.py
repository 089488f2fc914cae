"""A season is the time between two lines that a room's owner has drawn under its record."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from games.kept.owning import as_owner
from games.live import tally
from games.live.changes import NoChangeError
from games.models import Game, Room

MOST_SEASONS = 200


class Span(NamedTuple):
    """A game belongs to the span in which it ended."""

    start: datetime | None = None
    end: datetime | None = None

    def holds(self, moment: datetime) -> bool:
        return (not self.start or self.start <= moment) and (not self.end or moment < self.end)

    def of(self, games: QuerySet[Game]) -> QuerySet[Game]:
        since = games.filter(finished_at__gte=self.start) if self.start else games
        return since.filter(finished_at__lt=self.end) if self.end else since


def seasons_of(room: Room) -> list[Span]:
    lines = list(room.season_starts.values_list("at", flat=True))
    return list(map(Span, [None, *lines], [*lines, None]))


def start(room_id: int, owner: User, after: int) -> None:
    """`after` is the season that they saw, so a page that was left open cannot end another."""
    with as_owner(room_id, owner) as table:
        seasons = seasons_of(table.room)
        if len(seasons) != after:
            raise NoChangeError
        if not seasons[-1].of(tally.games_of(table.room)).exists():
            raise RefusedError(_("This season has no games yet."))
        if len(seasons) >= MOST_SEASONS:
            raise RefusedError(_("A room can have %(limit)d seasons.") % {"limit": MOST_SEASONS})
        table.room.season_starts.create()


def take_back(room_id: int, owner: User, number: int) -> None:
    """A season that was started by mistake can go until it has a game."""
    with as_owner(room_id, owner) as table:
        seasons = seasons_of(table.room)
        if len(seasons) != number:
            raise NoChangeError
        if seasons[-1].of(tally.games_of(table.room)).exists():
            raise RefusedError(_("This season has games now, so it stays."))
        if latest := table.room.season_starts.last():
            latest.delete()
