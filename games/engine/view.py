"""What one seat may know. This is all that templates, narration and bots are given."""

from dataclasses import dataclass

from games.engine.cards import Cards
from games.engine.legality import playable_cards, refusal_of_action
from games.engine.moves import Action
from games.engine.refusals import Refusal
from games.engine.rules import Rules
from games.engine.state import FinishedTrick, Outcome, Phase, Play, State, Trick, winning_play


@dataclass(frozen=True, slots=True)
class SeatView:
    """`seat` is None for a spectator, and `counts` is None where card counts are off."""

    seat: int | None
    rules: Rules
    players: int
    hand: Cards
    playable: Cards
    why_not_playable: Refusal | None
    actions: frozenset[Action]
    others_in: tuple[int, ...]
    counts: tuple[int, ...] | None
    phase: Phase
    turn: int
    leader: int
    first_trick: bool
    trick: Trick
    lead_was_drawn: bool
    last_trick: FinishedTrick | None
    away: tuple[int, ...]
    dropped: tuple[int, ...]
    draws: tuple[int, ...]
    offer_from: int | None
    outcome: Outcome | None

    @property
    def winning(self) -> Play | None:
        return winning_play(self.trick, first_trick=self.first_trick) if self.trick else None

    @property
    def is_playing(self) -> bool:
        return bool(self.others_in)

    @property
    def yet_to_play(self) -> tuple[int, ...]:
        """The other seats that have not played to this trick, in the order they will."""
        played = {play.seat for play in self.trick}
        return tuple(seat for seat in self.others_in if seat not in played)


def view_for(state: State, seat: int | None, *, show_counts: bool = False) -> SeatView:
    hand: Cards = ()
    playable: Cards = ()
    why_not: Refusal | None = None
    actions: frozenset[Action] = frozenset()
    others_in: tuple[int, ...] = ()
    if seat is not None and state.is_in(seat) and state.phase is not Phase.OVER:
        hand = state.hands[seat]
        others_in = state.clockwise_from(seat)
        actions = frozenset(a for a in Action if refusal_of_action(state, seat, a) is None)
        why_not = refusal_of_action(state, seat, Action.PLAY)
        if why_not is None:
            playable, why_not = playable_cards(state)
    return SeatView(
        seat=seat,
        rules=state.rules,
        players=len(state.hands),
        hand=hand,
        playable=playable,
        why_not_playable=why_not,
        actions=actions,
        others_in=others_in,
        counts=tuple(map(len, state.hands)) if show_counts else None,
        phase=state.phase,
        turn=state.turn,
        leader=state.leader,
        first_trick=state.first_trick,
        trick=state.trick,
        lead_was_drawn=state.lead_was_drawn,
        last_trick=state.last_trick,
        away=state.away,
        dropped=state.dropped,
        draws=state.draws,
        offer_from=state.offer_from,
        outcome=state.outcome,
    )
