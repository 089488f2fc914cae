"""Every use of randomness. Each outcome goes into the set-up or a move, so replays need none."""

from random import Random, SystemRandom

from games.engine.cards import PACK, in_pack_order
from games.engine.moves import Action, Move
from games.engine.rules import Rules
from games.engine.setup import Setup, ace_holder, check_table_size
from games.engine.state import State

SYSTEM_RANDOM = SystemRandom()


def deal(rules: Rules, players: int, dealer: int, rng: Random = SYSTEM_RANDOM) -> Setup:
    check_table_size(players)
    pack = rng.sample(PACK, len(PACK))
    hands = tuple(
        in_pack_order(pack[(seat - dealer - 1) % players :: players]) for seat in range(players)
    )
    return Setup(rules, hands, rng.randrange(players) if rules.hide_ace else ace_holder(hands))


def random_draw(state: State, rng: Random = SYSTEM_RANDOM) -> Move:
    return Move(state.turn, Action.DRAW, (rng.choice(state.drawable),))


def shuffled_drop(state: State, rng: Random = SYSTEM_RANDOM) -> Move:
    hand = state.hands[state.turn]
    return Move(state.turn, Action.DROP, tuple(rng.sample(hand, len(hand))))
