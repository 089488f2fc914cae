"""A club's table across a season or a calendar year, worked out from its events' places."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.names import name_key
from tournaments.formats.season import Scheme, calendar_points_by_rank, dropped, points_by_rank
from tournaments.formats.standings import ranked
from tournaments.models import ClubPlayer, Entry, Event, Season, Status

_Award = Callable[[Sequence[int]], dict[int, Decimal]]


@dataclass
class SeasonRow:
    player: ClubPlayer
    # By the event's id, in the order of their dates.
    earned: dict[int, Decimal] = field(default_factory=dict)
    dropped: set[int] = field(default_factory=set)
    points: Decimal = Decimal(0)
    wins: int = 0
    rank: int = 0


class SeasonTable(NamedTuple):
    evenings: list[Event]
    rows: list[SeasonRow]


def in_order(events: QuerySet[Event]) -> list[Event]:
    """Those that can count, with just what a season reads, and `final_for`: a season's id."""
    return list(
        events.exclude(status=Status.CANCELLED)
        .only("key", "club", "name", "starts_at", "time_zone", "status")
        .annotate(final_for=F("final_of"))
        .order_by("starts_at", "pk")
    )


def years_of(events: Iterable[Event]) -> list[int]:
    return sorted({event.local_start.year for event in _finished(events)}, reverse=True)


def year_table(events: Iterable[Event], year: int | None) -> SeasonTable:
    evenings = [event for event in _finished(events) if event.local_start.year == year]
    return _table(evenings, calendar_points_by_rank, None)


def events_in(season: Season, events: Iterable[Event]) -> list[Event]:
    """Of events from `in_order`. A final counts for another season only if it is put in."""
    chosen = dict(season.choices.values_list("event", "counts"))

    def by_default(event: Event) -> bool:
        in_dates = season.first_day <= event.local_start.date() <= season.last_day
        return in_dates and vars(event)["final_for"] is None

    return [e for e in events if e.pk != season.final_id and chosen.get(e.pk, by_default(e))]


def season_table(season: Season, its_events: Iterable[Event]) -> SeasonTable:
    award = partial(points_by_rank, Scheme(season.scheme))
    return _table(_finished(its_events), award, season.best)


def whole_table(season: Season) -> SeasonTable:
    """As an organiser sees it."""
    return season_table(season, events_in(season, in_order(season.club.events.all())))


def _finished(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.status == Status.FINISHED]


def _table(evenings: list[Event], award: _Award, best: int | None) -> SeasonTable:
    """Bots and deleted accounts take places, but get no row."""
    entries = Entry.objects.filter(event__in=evenings, final_rank__isnull=False)
    named = entries.filter(bot="").exclude(name="")
    players = ClubPlayer.objects.filter(pk__in=named.values("club_player"))
    rows = {player.pk: SeasonRow(player) for player in players}
    places: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for event_id, rank, player_id in entries.values_list("event", "final_rank", "club_player"):
        places[event_id].append((rank or 0, player_id or 0))
    for evening in (evening for evening in evenings if places[evening.pk]):
        best_first = sorted(places[evening.pk])
        points = award([rank for rank, _player in best_first])
        for rank, player_id in best_first:
            # Two lines that were merged may both have played. The better place stands.
            if (row := rows.get(player_id)) and evening.pk not in row.earned:
                row.earned[evening.pk] = points[rank]
                row.wins += rank == 1
    for row in rows.values():
        row.dropped = dropped(row.earned, best)
        row.points = sum((p for e, p in row.earned.items() if e not in row.dropped), Decimal(0))
    order = sorted(rows.values(), key=lambda r: (-r.points, -r.wins, name_key(r.player.name)))
    for rank, row in ranked(order, lambda row: (row.points, row.wins)):
        row.rank = rank
    return SeasonTable(evenings, order)
