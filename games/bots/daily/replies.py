"""All that happens in a daily hand but its player's choices, from its seed and the play so far."""

from collections.abc import Iterator, Sequence
from random import Random

from games.bots import Chooser, choose_move
from games.bots.daily import opponent
from games.bots.roster import chooser_named
from games.engine import Action, Event, Move, Phase, Setup, State, apply, start, view_for
from games.engine.record import Record

PLAYERS = 4
# The one that everyone plays.
SEAT = 0


def chance_after(seed: str, moves: int) -> Random:
    """Made afresh for each move, so it does not matter who asks, or how often."""
    return Random(f"{seed} {moves}")


def reply(seed: str, moves: int, state: State, seat: int, history: Sequence[Event]) -> Move:
    """The draw or the bot's move that is due from `seat`, once so many moves have been made."""
    if state.phase is Phase.DRAW:
        return draw(seed, moves, state)
    view = view_for(state, seat, show_counts=True)
    return choose_move(opponent.choose_card, view, history, chance_after(seed, moves))


def draw(seed: str, moves: int, state: State) -> Move:
    cards = sorted(state.drawable)
    card = cards[int(chance_after(seed, moves).random() * len(cards))]
    return Move(state.turn, Action.DRAW, (card,))


def play(setup: Setup, seed: str, player: Chooser, rng: Random) -> Iterator[tuple[Move, State]]:
    """The hand as it goes with `player` in the seat, who is told nothing of the seed."""
    state, moves = start(setup), 0
    history: list[Event] = []
    while state.outcome is None:
        if state.turn == SEAT and state.phase is not Phase.DRAW:
            move = choose_move(player, view_for(state, SEAT, show_counts=True), history, rng)
        else:
            move = reply(seed, moves, state, state.turn, history)
        state, events = apply(state, move)
        history += events
        moves += 1
        yield move, state


def gets_away(setup: Setup, seed: str, player: Chooser, rng: Random) -> bool:
    for _move, state in play(setup, seed, player, rng):
        if state.outcome:
            return state.outcome.bhaabi != SEAT
        if SEAT in state.away:
            break
    return True


def played_by(bot: str, setup: Setup, seed: str) -> Record:
    """One try, as a person has."""
    played = play(setup, seed, chooser_named(bot), Random(0))
    return Record(setup, tuple(move for move, _state in played))
