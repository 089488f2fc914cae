"""Games for tests of pure code."""

from dataclasses import replace
from itertools import product
from random import Random

from hypothesis import strategies as st

from games import engine
from games.engine import OPTIONS, Action, Move, Phase, Rules, Setup, parse_card
from games.engine.cards import in_pack_order
from games.engine.record import Record

EVERY_RULES = list(
    dict.fromkeys(Rules(*chosen) for chosen in product(*(o.values for o in OPTIONS.values())))
)
any_rules = st.sampled_from(EVERY_RULES)
any_game = st.builds(
    lambda rules, players, seed: random_game(rules, players, Random(seed)),
    any_rules,
    st.integers(3, 8),
    st.integers(0, 2**32),
)
_RARE = {
    Action.DROP: 0.01,
    Action.TAKE: 0.01,
    Action.ASK: 0.1,
    Action.OFFER: 0.05,
    Action.ACCEPT: 0.1,
}


def cards(text):
    return tuple(map(parse_card, text.split()))


def position(*hands, leader=0, **rules):
    return Setup(Rules(**rules), tuple(map(cards, hands)), leader)


def after(setup, script):
    """The state and events after moves such as "0 QH, 1 ask, 2 drop 3D 7C"."""
    state, history = engine.start(setup), []
    for words in (step.split() for step in script.split(",") if step.strip()):
        action = words[1] if words[1].islower() else "play"
        shown = cards(" ".join(words[2 if words[1].islower() else 1 :]))
        state, events = engine.apply(state, Move(int(words[0]), Action(action), shown))
        history += events
    return state, history


def random_move(state, rng):
    """Any legal move by any seat, mostly a card."""
    if state.phase is Phase.DRAW:
        return engine.random_draw(state, rng)
    options = []
    for seat in state.still_in:
        view = engine.view_for(state, seat)
        for action in sorted(view.actions):
            if action is Action.PLAY:
                move = Move(seat, action, (rng.choice(view.playable),))
            else:
                move = (
                    engine.shuffled_drop(state, rng)
                    if action is Action.DROP
                    else Move(seat, action)
                )
            options.append((move, _RARE.get(action, 1)))
    moves, weights = zip(*options, strict=True)
    return rng.choices(moves, weights)[0]


def random_game(rules, players, rng):
    return random_game_from(engine.deal(rules, players, rng.randrange(players), rng), rng)


def random_game_from(setup, rng):
    state, moves = engine.start(setup), []
    while not state.outcome:
        assert len(moves) < 20_000, "the game does not end"
        moves.append(random_move(state, rng))
        state, _ = engine.apply(state, moves[-1])
    return Record(setup, tuple(moves))


def states_of(record):
    return [engine.start(record.setup), *(state for state, _ in record.steps())]


def with_hidden_cards_shuffled(state, seat, rng, *, keep_counts=True):
    """A state that `seat` cannot tell from this one."""
    holds_cards = seat is not None and state.is_in(seat) and not state.outcome
    others = [other for other in range(len(state.hands)) if not (holds_cards and other == seat)]
    pool = [card for other in others for card in state.hands[other]] + list(state.discards)
    rng.shuffle(pool)
    sizes = [len(state.hands[other]) for other in others]
    if not keep_counts:
        sizes = [rng.randint(0, len(pool) // len(others)) for _ in others]
    hands = list(state.hands)
    for other, size in zip(others, sizes, strict=True):
        hands[other], pool = in_pack_order(pool[:size]), pool[size:]
    return replace(state, hands=tuple(hands), discards=in_pack_order(pool))
