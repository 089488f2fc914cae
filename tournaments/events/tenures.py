"""Who held a place when each of its games was played.

A substitute takes over an entry's row, and a new row keeps the name of whoever left. The log says
when that happened, so nothing more is stored.
"""

from collections import ChainMap
from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from tournaments.models import Deed, Entry, Event, LogLine, Result, Round, Table

# A round's number, a table's and a game's.
_GameKey = tuple[int, int, int]


class Tenures:
    """Each method returns the entries by id, with a place's holder at that time under its id."""

    def __init__(self, event: Event, entries: dict[int, Entry]) -> None:
        self._event, self._entries = event, entries

    def in_game(self, round_: Round, table: Table, number: int) -> Mapping[int, Entry]:
        return self._at(self._played_at.get((round_.number, table.number, number)))

    def at_table(self, round_: Round, table: Table) -> Mapping[int, Entry]:
        """Those who sit there, or who did in its last game."""
        if table.finished_at is None:
            return self._entries
        return self.in_game(round_, table, self._event.games_per_round)

    def in_result_of(self, line: LogLine) -> Mapping[int, Entry]:
        """A correction may come long after its game, and a line may outlast its round."""
        key = _key_of(line)
        entered = [
            at for at, each, stands in self._entering if each == key and stands and at <= line.at
        ]
        return self._at(entered[-1] if entered else min(line.at, self._played_at.get(key, line.at)))

    def _at(self, moment: datetime | None) -> Mapping[int, Entry]:
        if moment is None:
            return self._entries
        # The latest comes first, so that the first to follow the moment has the last word.
        holders = {
            place: self._entries[leaver]
            for at, place, leaver in self._substitutions
            if at > moment and leaver in self._entries
        }
        return ChainMap(holders, self._entries)

    @cached_property
    def _substitutions(self) -> list[tuple[datetime, int, int]]:
        if not any(entry.replaced_in_id for entry in self._entries.values()):
            return []
        lines = self._event.log.filter(deed=Deed.SUBSTITUTED).values_list("at", "entry", "other")
        # Once its substitute has been replaced too, a line names the row that they left by.
        return [
            (at, self._entries[came].replaced_in_id or came, left)
            for at, came, left in lines
            if came in self._entries and left
        ]

    @cached_property
    def _entering(self) -> list[tuple[datetime, _GameKey, bool]]:
        """Each time that a result was first entered (True) or undone, in order."""
        if not self._substitutions:
            return []
        lines = self._event.log.filter(deed__in=(Deed.RECORDED, Deed.UNDONE)).order_by("id")
        return [(line.at, _key_of(line), line.deed == Deed.RECORDED) for line in lines]

    @cached_property
    def _played_at(self) -> dict[_GameKey, datetime]:
        if not self._substitutions:
            return {}
        recorded = {key: at if stands else None for at, key, stands in self._entering}
        results = Result.objects.filter(table__round__event=self._event).values_list(
            "table__round__number",
            "table__number",
            "number",
            "game__started_at",
            "table__finished_at",
        )
        moments = {}
        for round_, table, game, dealt_at, ended_at in results:
            if moment := dealt_at or recorded.get((round_, table, game)) or ended_at:
                moments[round_, table, game] = moment
        return moments


def _key_of(line: LogLine) -> _GameKey:
    return line.details.get("round", 0), line.details.get("table", 0), line.details.get("game", 0)
