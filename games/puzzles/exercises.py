"""What the page sets its reader: one of the site's puzzles, or one of their own blunders."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.display.customs import loser_word_for
from games.engine import Card, Event
from games.engine.cards import Cards
from games.puzzles.endings.collection import shipped
from games.puzzles.endings.position import Position, position_of
from games.puzzles.endings.proof import Proof
from games.puzzles.endings.puzzle import seen_in
from games.puzzles.endings.themes import Theme
from games.tableview.sight import Manner, Sight, Sitter

# For the seats, in the order of play. The bots' games have five at most.
_NAMES = (_("Solver"), _("Asha"), _("Bilal"), _("Simran"), _("Dev"))
_seen_in = lru_cache(maxsize=64)(seen_in)


@dataclass(frozen=True, slots=True)
class Exercise:
    key: str
    url: str
    sight: Sight
    history: tuple[Event, ...]
    right: Cards
    # Both, or for a blunder that could not be proved, neither.
    position: Position | None = None
    proof: Proof | None = None
    theme: Theme | None = None
    difficulty: int | None = None
    # Of a blunder: the card that was played, the coach's chance of losing for each, and its replay.
    played: Card | None = None
    risks: Mapping[Card, float] = field(default_factory=dict)
    are_risks_solved: bool = False
    replay_url: str = ""


def puzzle_for(reader: User, key: str) -> Exercise | None:
    if not (entry := shipped().get(key)):
        return None
    puzzle = entry.puzzle
    view, history = _seen_in(puzzle.game)
    sitters = (
        Sitter(str(_NAMES[(seat - view.turn) % view.players])) for seat in range(view.players)
    )
    manner = Manner(False, loser_word_for(reader), str(reader.tochoo_word), str(reader.hand_sort))
    return Exercise(
        key,
        reverse("puzzle", args=[key]),
        Sight(view, tuple(sitters), None, manner),
        history,
        puzzle.proof.right,
        position_of(view, history),
        puzzle.proof,
        puzzle.theme,
        puzzle.difficulty,
    )
