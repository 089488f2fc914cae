"""Tells a room that people have come or gone, without drawing it again for each of its members.

Those who see the change alike share one drawing, which holds only the parts that can differ.
"""

from collections.abc import Hashable
from typing import Self

from games.display.customs import manner_for
from games.display.fragments import Fragments
from games.display.room import around_the_table, at_the_table
from games.live.clocks import halt_of
from games.live.table import ChangingTable, Company, LiveTable
from games.live.updates import Update, scene_for, silent_update, update_of_change
from games.models import Member

_OF_A_LINE = (
    "name",
    "online",
    "language",
    "is_in_charge",
    "only_watching",
    "hosts_choice",
    "regular_id",
    "asks_to_be_id",
    "is_silenced",
)


def expect(table: ChangingTable) -> None:
    """Call first, in a change in which people come or go. If more follows, all is drawn again."""
    if not (table.room.parent_id or table.is_split):
        table.company_before = _company_at(table)


def _company_at(table: LiveTable) -> Company:
    room, deal, (lineup, waiting) = table.room, table.deal, table.turns
    players = deal.players if deal else []
    seated, waits = {each.pk for each in lineup}, {each.pk for each in waiting}
    at_the_table = seated | {player.member_id for player in players}
    lines: dict[int, object] = {
        each.pk: (
            *(getattr(each, name) for name in _OF_A_LINE),
            *each.muted_ids,
            each.pk in seated,
            each.pk in waits,
        )
        for each in table.members
    }
    return Company(
        setting=(
            room.closed_at,
            room.evening_began_at,
            table.host,
            table.is_split,
            deal and (deal.game.pk, deal.game.seq),
            {(each.pk, each.shares_with_id) for each in table.members if each.shares_with_id},
            {each.pk for each in table.members if each.is_claimed},
        ),
        table=(
            [each.pk for each in lineup],
            {pk: line for pk, line in lines.items() if pk in at_the_table},
            [(each.leaving, each.has_stand_in, each.is_on_the_way) for each in players],
            deal and (halt_of(table, deal), deal.game.nudged_at),
            table.asking_for_a_pause,
            len(table.people_here) > 1,
        ),
        lines=lines,
        places={each.pk: place for place, each in enumerate(waiting)},
    )


class Comings:
    def __init__(self, table: ChangingTable, before: Company, now: Company) -> None:
        self._table, self._before, self._now = table, before, now
        self._changed = {pk for pk, line in now.lines.items() if before.lines.get(pk) != line}
        self._is_table_changed = before.table != now.table
        players = table.deal.players if table.deal else []
        seated = {each.pk for each in table.lineup} | {player.member_id for player in players}
        self._seats = [each for each in table.members if each.pk in seated]
        self._has_a_claim = any(each.is_claimed for each in table.members)
        self._around: dict[Hashable, Update] = {}
        self._at: dict[Hashable, Fragments] = {}

    @classmethod
    def at(cls, table: ChangingTable) -> Self | None:
        before = table.company_before
        if before is None or table.steps or table.just_dealt or table.just_stopped:
            return None
        now = _company_at(table)
        return cls(table, before, now) if now.setting == before.setting else None

    def update_for(self, reader: Member) -> Update:
        """In the reader's language, which must be active."""
        table = self._table
        if reader.pk in self._changed or reader.shares_with_id:
            return update_of_change(table, reader)
        place = self._now.places.get(reader.pk)
        has_moved_up = place != self._before.places.get(reader.pk)
        alike, scene = self._what_sets_apart(reader), None
        if (
            key := (alike, place if has_moved_up else place is None, has_moved_up)
        ) not in self._around:
            scene = scene_for(table, reader)
            html = around_the_table(scene, self._changed, keeps_wait=not has_moved_up)
            self._around[key] = silent_update(table, html, shows_game=scene.sight is not None)
        update = self._around[key]
        if not (self._is_table_changed or has_moved_up):
            return update
        if (alike, place) not in self._at:
            self._at[alike, place] = at_the_table(scene or scene_for(table, reader))
        return update | {"html": {**update["html"], **self._at[alike, place]}}

    def _what_sets_apart(self, reader: Member) -> Hashable:
        """Besides their place in the wait."""
        table = self._table
        has_a_part = reader in self._seats or reader == table.asking_for_a_pause
        if has_a_part or reader.is_in_charge or reader.muted_ids or self._has_a_claim:
            return reader.pk
        assert reader.user is not None
        return (
            reader.language,
            reader.only_watching,
            reader.hosts_choice,
            table.deal and manner_for(reader.user, table.deal.game, table.room),
            # They may ask for the seats of those who came before them.
            sum(seat.position < reader.position for seat in self._seats),
        )
