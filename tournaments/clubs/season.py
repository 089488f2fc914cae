"""A club's table across the events that it finished in one calendar year."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.names import name_key
from tournaments.formats.standings import ranked
from tournaments.models import Entry, Event, Status

WINNER_POINTS, LAST_POINTS = 100, 10


@dataclass
class SeasonRow:
    entry: Entry
    points: int = 0
    wins: int = 0
    events: int = 0


def years_of(events: QuerySet[Event]) -> list[int]:
    finished = events.filter(status=Status.FINISHED).only("starts_at", "time_zone", "club")
    return sorted({event.local_start.year for event in finished}, reverse=True)


def season_table(counted: QuerySet[Event], year: int) -> list[tuple[int, SeasonRow]]:
    """Someone without an account is known by their name. Bots take places but get no row."""
    near = counted.filter(status=Status.FINISHED, starts_at__year__range=(year - 1, year + 1))
    events = [event for event in near if event.local_start.year == year]
    placed: dict[int, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(event__in=events, final_rank__isnull=False).select_related(
        "user"
    ):
        placed[entry.event_id].append(entry)
    rows: dict[int | str, SeasonRow] = {}
    for field in placed.values():
        step = (WINNER_POINTS - LAST_POINTS) / max(
            1, len(field) - 1, *((e.final_rank or 1) - 1 for e in field)
        )
        for entry in (entry for entry in field if entry.name and not entry.bot):
            row = rows.setdefault(entry.user_id or name_key(entry.name), SeasonRow(entry))
            row.points += round(WINNER_POINTS - step * ((entry.final_rank or 1) - 1))
            row.wins += entry.final_rank == 1
            row.events += 1
    best_first = sorted(rows.values(), key=lambda row: (-row.points, -row.wins, row.entry.name))
    return list(ranked(best_first, lambda row: (row.points, row.wins)))
