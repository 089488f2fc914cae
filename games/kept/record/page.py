"""What the record's page shows. However long the history, it takes the same few queries."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils import timezone

from games.kept.record import figures, reading, seasons
from games.kept.record.figures import Figures
from games.models import Game, Member
from games.rooms import evenings

TONIGHT, ALL_TIME = "tonight", "all"
_LINES_A_PAGE = 50
_MONTHS_A_PAGE = 6
_GAMES_A_PAGE = 10


class Line(NamedTuple):
    person: int
    name: reading.Name
    figures: Figures

    @property
    def percent_lost(self) -> int:
        return round(100 * self.figures.losses / self.figures.games)


def record_for(reader: Member, asked: Mapping[str, Any]) -> dict[str, Any]:
    """`asked` has `of`, which is tonight, all or a season's number, and the pages wanted."""
    room, zone = reader.room, ZoneInfo(reader.room.time_zone)
    each_season = seasons.seasons_of(room)
    spans = {TONIGHT: seasons.Span(room.evening_began_at), ALL_TIME: seasons.Span()}
    spans |= {str(number): span for number, span in enumerate(each_season, 1)}
    shown = asked["of"] if asked.get("of") in spans else str(len(each_season))
    counted = reading.counted_for(reader)
    history = reading.played(counted)
    games = [game for game in history if spans[shown].holds(game.finished_at)]
    found = figures.figures_of(games)
    order = figures.in_order(found, by_share=shown != TONIGHT)
    lines = Paginator(order, _LINES_A_PAGE).get_page(asked.get("lines"))
    months = Paginator(figures.by_month(history, zone), _MONTHS_A_PAGE).get_page(
        asked.get("months")
    )
    results = [figures.month_of(*month) for month in months]
    names = reading.names_of({*lines, *(person for each in results for person in each.losers)})
    return {
        "shown": shown,
        "span": spans[shown],
        "season": int(shown) if shown.isdecimal() else 0,
        "latest_season": len(each_season),
        "is_evening_over": room.is_asleep and timezone.now() - room.used_at > evenings.GAP,
        "games_played": len(games),
        "lines": [Line(person, names[person], found[person]) for person in lines],
        "lines_page": lines,
        "games_for_a_place": figures.GAMES_FOR_A_PLACE,
        "months": [(each, [names[person] for person in each.losers]) for each in results],
        "months_page": months,
        "this_month": timezone.localdate(timezone=zone).replace(day=1),
        "is_an_outsider": reading.is_an_outsider(reader),
        **_replays(reading.to_replay(spans[shown].of(counted), reader), asked.get("games")),
    }


def _replays(games: QuerySet[Game], number: str | None) -> dict[str, Any]:
    light = games.only("key", "finished_at", "uploader").prefetch_related("players")
    page = Paginator(light, _GAMES_A_PAGE).get_page(number)
    return {
        "replays": [
            (game, sorted(game.players.all(), key=lambda p: p.place or 0)) for game in page
        ],
        "replays_page": page,
    }
