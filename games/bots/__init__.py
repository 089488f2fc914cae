"""Computer players. A bot is given one seat's view and the public history, and nothing else."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots import baseline, steady
from games.engine import Action, Card, Event, Move, SeatView

Policy = Callable[[SeatView, Sequence[Event], Random], Card]
# One that may also answer `Action.ASK` or `Action.TAKE`, where the view allows it.
Chooser = Callable[[SeatView, Sequence[Event], Random], Card | Action]


def _any_legal_card(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
    return rng.choice(view.playable)


def with_slips(policy: Policy, rate: float) -> Policy:
    """A weaker player, who plays this share of cards at random."""

    def choose(view: SeatView, history: Sequence[Event], rng: Random) -> Card:
        return (_any_legal_card if rng.random() < rate else policy)(view, history, rng)

    return choose


POLICIES: dict[str, Policy] = {
    "random": _any_legal_card,
    "careless": with_slips(steady.choose_card, 0.6),
    "casual": with_slips(steady.choose_card, 0.2),
    "baseline": baseline.choose_card,
    "steady": steady.choose_card,
}
DEFAULT_BOT = "steady"


def choose_move(policy: Chooser, view: SeatView, history: Sequence[Event], rng: Random) -> Move:
    """The move of a seat that has a card to play or a question to answer."""
    if view.seat is None:
        raise ValueError("a spectator has no move")
    # Either answer gets the bot away at once, which no card can better.
    for action in (Action.ACCEPT, Action.GIVE):
        if action in view.actions:
            return Move(view.seat, action)
    choice = policy(view, history, rng)
    if choice in (Action.ASK, Action.TAKE):
        return Move(view.seat, Action(choice))
    return Move(view.seat, Action.PLAY, (Card(choice),))
