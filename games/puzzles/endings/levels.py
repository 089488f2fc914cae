"""One scale, from 1 to 10, for how hard a puzzle is and how good its solver."""

from collections.abc import Iterable
from math import exp, log2

from games.engine.cards import Card, Cards, of_suit, rank_of, suit_of
from games.engine.state import winning_play
from games.puzzles.endings.position import Position
from games.puzzles.endings.proof import Proof

EASIEST, HARDEST = 1, 10
FIRST_LEVEL = 2.0
# A solver is taken to get this share of the puzzles at their own level right.
_AT_LEVEL = 2 / 3
_SPREAD = 1.5
# The first results move a level further than later ones.
_FIRST_STEP, _LAST_STEP, _SETTLING = 2.0, 0.6, 10


def difficulty_of(position: Position, proof: Proof) -> int:
    """It grows with what there is to think through. It has not been fitted to people's results."""
    tempting = _tempting(position)
    score = (
        (proof.tricks - 2.75)
        + 0.8 * (len(tempting) - 1)
        + 0.8 * (len(position.others) - 1)
        + 0.4 * log2(sum(1 for _ in position.deals()))
        + 2.0 * (_habit(position, tempting) not in proof.right)
    )
    return max(EASIEST, min(HARDEST, round(score)))


def _tempting(position: Position) -> Cards:
    """Nobody is drawn to lead a suit that another player is known to lack."""
    lacked = () if position.trick else position.lacked
    return tuple(c for c in position.playable if suit_of(c) not in lacked) or position.playable


def _habit(position: Position, cards: Cards) -> Card:
    """Lead low, duck as high as you can, and otherwise shed your highest."""
    if not position.trick:
        return min(cards, key=rank_of)
    top = winning_play(position.trick, first_trick=False).card
    ducks = [card for card in of_suit(cards, suit_of(top)) if rank_of(card) < rank_of(top)]
    return max(ducks or cards, key=rank_of)


def level_after(results: Iterable[tuple[int, bool]]) -> float:
    """From each puzzle's difficulty and whether its first try was right, in order. It is Elo's."""
    level = FIRST_LEVEL
    for number, (difficulty, was_right) in enumerate(results):
        odds = _AT_LEVEL / (1 - _AT_LEVEL) * exp((level - difficulty) / _SPREAD)
        step = _LAST_STEP + (_FIRST_STEP - _LAST_STEP) * exp(-number / _SETTLING)
        level = max(EASIEST, min(HARDEST, level + step * (was_right - odds / (1 + odds))))
    return level
