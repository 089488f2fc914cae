"""A review as a whole, for one reader: its verdict, its mistakes and its chart."""

from typing import NamedTuple

from games.bots.judgement import Judgement
from games.coach.reviews import Turn, judgements_in, turns_of
from games.coach.verdict import verdict_on
from games.display.charts import Chart, line_chart
from games.engine import Card
from games.models import Review
from games.tableview.sight import Sight


class Judged(NamedTuple):
    turn: Turn
    judgement: Judgement

    @property
    def is_mistake(self) -> bool:
        return self.turn.was_chosen and self.judgement.better is not None


class Report(NamedTuple):
    verdict: str
    chart: Chart
    # Each turn's move, card and risk in percent.
    rows: list[tuple[int, Card, int]]
    # The move and the card of each.
    mistakes: list[tuple[int, Card]]


def percent(risk: float) -> int:
    """Only what happened every time is 100, and only what never did is 0."""
    return min(99, max(1, round(100 * risk))) if 0 < risk < 1 else round(100 * risk)


def judged_turns(review: Review) -> list[Judged]:
    """Empty until every turn has a verdict."""
    if review.due_at and len(review.judged) < review.turns:
        return []
    found = judgements_in(review)
    turns = turns_of(review.game, review.seat)
    return [Judged(turn, found[turn.move]) for turn in turns if turn.move in found]


def report_on(review: Review, sight: Sight) -> Report | None:
    if not (judged := judged_turns(review)):
        return None
    rows = [(turn.move, turn.card, percent(judgement.risk)) for turn, judgement in judged]
    mistakes = [(each.turn.move, each.turn.card) for each in judged if each.is_mistake]
    verdict = verdict_on(review, [each.turn for each in judged], len(mistakes), sight)
    chart = line_chart([[risk for _move, _card, risk in rows]], round_to=50, span=(0, 100))
    return Report(verdict, chart, rows, mistakes)
