"""Random endings that are small enough for the brute force, under any rules."""

from typing import NamedTuple

from games.engine import Power, Rules, TakeCards
from games.engine.cards import in_pack_order, suit_of
from games.engine.state import Play
from games.puzzles.endings.position import Position
from games.puzzles.endings.search import Goal, Search
from tests.puzzles.brute_force import every_deal, is_doomed, is_sure

_FEW_CARDS = [rank + suit for rank in "23KA" for suit in "SHD"]


class Answer(NamedTuple):
    ending: Position
    card: str
    goal: Goal
    found: bool
    expected: bool


def random_ending(rng):
    rules = Rules(
        rng.choice(list(Power)),
        rng.choice([TakeCards.OFF, TakeCards.ASK]),
        shoot_out=rng.random() < 0.3,
    )
    pack = rng.sample(_FEW_CARDS, len(_FEW_CARDS))
    me, *others = rng.sample(range(4), rng.choice([2, 3, 3, 4]))
    sizes = {me: rng.randint(2, 3)} | {seat: rng.randint(1, 2) for seat in others}
    hands = [[pack.pop() for _ in range(sizes.get(seat, 0))] for seat in range(4)]
    trick = ()
    if rng.random() < 0.4:
        before = max(others, key=lambda seat: (seat - me) % 4)
        trick = (Play(before, hands[before].pop()),)
    hidden = [hands[seat][0] for seat in others if hands[seat]]
    for seat in others:
        lacks = rng.choice("SHDCC")
        hands[seat] += [card for card in hidden if hands[seat] and suit_of(card) != lacks]
    counts = [sizes.get(seat, 0) - any(play.seat == seat for play in trick) for seat in range(4)]
    is_duel = len(others) == 1 and rules.power is not Power.NEVER
    return Position(
        rules,
        me,
        tuple(in_pack_order(set(hand)) for hand in hands),
        tuple(counts),
        tuple(seat for seat in range(4) if seat not in sizes),
        trick,
        tuple(rng.randint(0, 2) if is_duel and seat in sizes else 0 for seat in range(4)),
    )


def compare(ending, tricks):
    """Both solvers' answers for each card and goal."""
    assert set(ending.deals()) == every_deal(ending)
    states = [ending.state(deal) for deal in ending.deals()]
    away, loss = (Search(ending.rules, ending.seat, goal, 10**6) for goal in Goal)
    answers = []
    for card in ending.playable:
        found = away.forces(states, card, tricks), loss.forces(states[:1], card, tricks)
        expected = is_sure(states, card, tricks), is_doomed(states[0], card, tricks)
        answers += [Answer(ending, card, *each) for each in zip(Goal, found, expected, strict=True)]
    return answers
