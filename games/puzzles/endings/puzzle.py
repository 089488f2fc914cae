"""A puzzle, and the line of JSON that it is kept as."""

import json
from base64 import b32encode
from dataclasses import dataclass
from hashlib import sha256

from games.engine import Event, SeatView, Setup, parse_card, start, view_for
from games.engine.cards import Cards
from games.engine.rules import USUAL_RULES
from games.engine.setup import ace_holder
from games.puzzles.endings.levels import difficulty_of
from games.puzzles.endings.position import Deal, Position, position_of
from games.puzzles.endings.proof import Line, Proof, play, prove
from games.puzzles.endings.themes import Theme, theme_of


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`game` is a bots' game under the usual rules, from its deal up to the solver's turn."""

    game: Line
    proof: Proof
    theme: Theme
    difficulty: int

    @property
    def key(self) -> str:
        """It comes from the game alone, and so is the same in any set."""
        return b32encode(sha256(_written(self.game).encode()).digest()[:5]).decode().lower()


def seen_in(game: Line) -> tuple[SeatView, tuple[Event, ...]]:
    """All that the seat to move has seen."""
    state = start(Setup(USUAL_RULES, game.deal, ace_holder(game.deal)))
    history: tuple[Event, ...] = ()
    for card in game.cards:
        state, events = play(state, card)
        history += events
    return view_for(state, state.turn, show_counts=True), history


def puzzle_at(game: Line, position: Position | None) -> Puzzle | None:
    if not (position and (proof := prove(position))):
        return None
    return Puzzle(game, proof, theme_of(position, proof.right[0]), difficulty_of(position, proof))


def holds(puzzle: Puzzle) -> bool:
    """Whether playing its game and proving it again gives just the same puzzle."""
    return puzzle_at(puzzle.game, position_of(*seen_in(puzzle.game))) == puzzle


def to_json(puzzle: Puzzle) -> str:
    data = {
        "key": puzzle.key,
        "theme": puzzle.theme,
        "difficulty": puzzle.difficulty,
        "right": "".join(puzzle.proof.right),
        "tricks": puzzle.proof.tricks,
        "game": _written(puzzle.game),
        "lines": [_written(line) for line in puzzle.proof.lines.values()],
    }
    return json.dumps(data, separators=(",", ":"))


def from_json(text: str) -> Puzzle:
    data = json.loads(text)
    lines = {line.cards[0]: line for line in map(_line, data["lines"])}
    proof = Proof(_cards(data["right"]), data["tricks"], lines)
    return Puzzle(_line(data["game"]), proof, Theme(data["theme"]), data["difficulty"])


def _written(line: Line) -> str:
    return f"{'/'.join(map(''.join, line.deal))}:{''.join(line.cards)}"


def _line(text: str) -> Line:
    hands, cards = text.split(":")
    deal: Deal = tuple(map(_cards, hands.split("/")))
    return Line(deal, _cards(cards))


def _cards(text: str) -> Cards:
    return tuple(parse_card(text[at : at + 2]) for at in range(0, len(text), 2))
