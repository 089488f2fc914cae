"""Nine moves in ten are ordinary cards, after which nothing around the table need be drawn."""

from typing import Self

from games.display import felt
from games.display.customs import manner_for
from games.engine import Event, Happened, view_for
from games.live.clocks import delays_for
from games.live.table import ChangingTable, Deal
from games.live.updates import Update, narrated, sight_from, silent_update, update_of_change
from games.models import Member
from games.tableview.actions import Circumstances, actions_of
from games.tableview.sight import Sight

_ORDINARY = {Happened.LED, Happened.PLAYED, Happened.TOCHOO, Happened.WON_TRICK, Happened.PICKED_UP}


class CardsPlayed:
    """What is the same for every reader is worked out once."""

    def __init__(self, table: ChangingTable, deal: Deal, events: list[Event]) -> None:
        self._table, self._deal, self._events = table, deal, events
        self._shared = silent_update(table, {}, shows_game=True)
        self._shared["hold"] = round(table.pause * 1000)
        self._sights: dict[str, Sight] = {}

    @classmethod
    def at(cls, table: ChangingTable) -> Self | None:
        """None unless all that has happened is that cards were played and tricks settled."""
        events = [event for step in table.steps for event in step.events]
        if not (table.only_moved and table.deal and events) or table.room.kind.is_scripted:
            return None
        return cls(table, table.deal, events) if {e.kind for e in events} <= _ORDINARY else None

    def update_for(self, member: Member) -> Update:
        table, deal = self._table, self._deal
        player = deal.player_of(member)
        if player.is_on_the_way if player else not table.room.allow_spectators:
            return update_of_change(table, member)
        seat = player.seat if player else None
        sight = self._sight_from(seat, member)
        circumstances = Circumstances(
            take_queued=deal.has_queued_take(seat),
            may_have_hints=table.may_have_hints(member),
            delays=delays_for(table, member),
        )
        update = self._shared.copy()
        update["html"] = dict(
            felt.changed_by(sight, self._events, actions_of(sight, circumstances))
        )
        return narrated(update, table, sight, table.steps)

    def _sight_from(self, seat: int | None, member: Member) -> Sight:
        """Those of one language differ only in their view and their manner."""
        table, deal, user = self._table, self._deal, member.user
        assert user is not None
        if (other := self._sights.get(member.language)) is None:
            return self._sights.setdefault(member.language, sight_from(table, deal, seat, user))
        return Sight(
            view_for(deal.state, seat, show_counts=deal.game.show_counts),
            other.sitters,
            other.dealer,
            manner_for(user, deal.game, table.room),
            halt=other.halt,
            is_nudged=other.is_nudged,
        )
