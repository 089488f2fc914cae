"""All that a puzzle's page shows. Nothing in it depends on the answer until a card is tried."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.display import felt
from games.display.cards import hand_in_words
from games.display.commands import COMMANDS, READ_KNOWN, Command
from games.display.fragments import for_template
from games.display.knowledge import knowledge_panel
from games.models import PuzzleAttempt
from games.puzzles import telling
from games.puzzles.attempts import is_over
from games.puzzles.endings.levels import HARDEST
from games.puzzles.exercises import Exercise
from games.tableview.whole import table_view

_OF_A_TABLE = {command.name: command for command in COMMANDS}
_COMMANDS = (
    Command("puzzle", "p", "read", _("Puzzle"), _("Read out the whole puzzle")),
    *(_OF_A_TABLE[name] for name in ("hand", "trick", "counts")),
    READ_KNOWN,
    Command("outcome", "l", "read", _("Last try"), _("Read out what came of your last try")),
    _OF_A_TABLE["cards"],
    _OF_A_TABLE["help"],
)


def context_of(exercise: Exercise, attempt: PuzzleAttempt | None) -> dict[str, Any]:
    """With no attempt the puzzle is set afresh."""
    sight = exercise.sight
    # A finished trick would lie on the felt, and look like part of the puzzle.
    table = table_view(replace(sight, view=replace(sight.view, last_trick=None)))
    over = attempt is not None and is_over(attempt, exercise)
    outcome, card = None, None
    if attempt:
        card = exercise.right[0] if attempt.was_shown else attempt.tried[-1]
        outcome = telling.outcome_of(exercise, card, was_shown=attempt.was_shown)
    return {
        "exercise": exercise,
        "theme": telling.THEMES[exercise.theme][0] if exercise.theme else "",
        "hardest": HARDEST,
        "task": telling.task_of(exercise),
        "standing": telling.standing_of(exercise),
        "part": for_template(felt.table_fragments(table)),
        "hand": table["hand"],
        "hand_words": hand_in_words(sight.view.hand),
        "knowledge": knowledge_panel(sight, exercise.history),
        "unplaced": telling.unplaced(exercise),
        "wrong": [each for each in attempt.tried if each not in exercise.right] if attempt else [],
        "answer": card if over else None,
        "outcome": outcome,
        "commands": [each for each in _COMMANDS if outcome or each.name != "outcome"],
    }
