"""A finished review in words, for one reader."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.judgement import Comparison
from games.bots.reviews import Reason, Why, reason_for
from games.coach.reviews import Turn, turns_of
from games.coach.verdict import verdict_on
from games.display.cards import SUIT_NAMES, card_name, hand_in_words
from games.display.charts import Chart, line_chart
from games.display.customs import words_of
from games.display.names import name_at
from games.engine.cards import Card, Cards, suit_of
from games.models import Review
from games.tableview.hand import sorted_hand
from games.tableview.sight import Sight

MOST_LESSONS = 3


class Lesson(NamedTuple):
    move: int
    played: Card
    better: Card
    risk: int
    better_risk: int
    deals: int
    reason: str
    trick: list[tuple[str, Card]]
    hand: Cards
    hand_in_words: str

    @property
    def move_before(self) -> int:
        return self.move - 1


class Report(NamedTuple):
    verdict: str
    chart: Chart
    # Each turn's move, card and risk in percent.
    rows: list[tuple[int, Card, int]]
    lessons: list[Lesson]


def report_on(review: Review, sight: Sight) -> Report:
    turns = {turn.move: turn for turn in turns_of(review.game, review.seat)}
    rows = [(move, turns[move].card, round(100 * risk)) for move, risk, *_rest in review.judged]
    slips = [
        (move, risk, Comparison(*better))
        for move, risk, better, *_rest in review.judged
        if better and turns[move].was_chosen
    ]
    worst = sorted(slips, key=lambda slip: slip[2].risk - slip[1])[:MOST_LESSONS]
    lessons = [_lesson(turns[move], risk, better, sight) for move, risk, better in sorted(worst)]
    risks = [risk for _move, _card, risk in rows]
    verdict = verdict_on(review, list(turns.values()), len(lessons), sight)
    return Report(verdict, line_chart([risks], round_to=50, span=(0, 100)), rows, lessons)


def _lesson(turn: Turn, risk: float, better: Comparison, sight: Sight) -> Lesson:
    reason = reason_for(turn.view, turn.history, turn.card, better.card)
    return Lesson(
        turn.move,
        turn.card,
        better.card,
        round(100 * risk),
        round(100 * better.risk),
        better.deals,
        _in_words(reason, turn, better, sight),
        [(name_at(sight, play.seat), play.card) for play in turn.view.trick],
        sorted_hand(turn.view.hand, sight.manner.hand_sort),
        hand_in_words(turn.view.hand),
    )


def _in_words(reason: Reason, turn: Turn, better: Comparison, sight: Sight) -> str:
    top = turn.view.winning
    return _wording(reason, solved=not better.deals) % {
        "name": "" if reason.seat is None else name_at(sight, reason.seat),
        "played": card_name(turn.card),
        "better": card_name(better.card),
        "top": card_name(top.card) if top else "",
        "suit": SUIT_NAMES[suit_of(turn.card)],
        "better_suit": SUIT_NAMES[suit_of(better.card)],
        "left": reason.left[0],
        "better_left": reason.left[1],
        "tochoo": words_of(sight.manner).tochoo,
    }


def _wording(reason: Reason, *, solved: bool) -> str:
    match reason.why:
        case Why.SURE_PICKUP:
            return _("%(name)s had shown no %(suit)s, so the %(played)s was sure to pick up.")
        case Why.SUIT_IS_GONE:
            return _("Nobody else had any %(suit)s left, so the %(played)s was sure to pick up.")
        case Why.VOID_BEHIND:
            return _(
                "%(name)s had shown no %(suit)s, so the %(played)s would pick up unless somebody "
                "beat it first."
            )
        case Why.TOO_FEW_OUT:
            return ngettext(
                "Others held only %(left)d card of %(suit)s, too few for all to follow.",
                "Others held only %(left)d cards of %(suit)s, too few for all to follow.",
                reason.left[0],
            )
        case Why.COULD_DUCK:
            return _(
                "The %(better)s would have stayed under the %(top)s, where it could neither pick "
                "up nor win the lead."
            )
        case Why.COULD_WIN_LEAD:
            return _(
                "The last card of a trick cannot pick up, so the %(better)s could have gone safely "
                "and won it."
            )
        case Why.LAST_OF_SUIT:
            return _(
                "The %(better)s was the only card of its suit in the hand. Without it, a lead of "
                "%(better_suit)s could be met with a %(tochoo)s."
            )
        case Why.FREE_TO_SHED:
            return _("Neither card could pick up here, so it was a free chance to lose the higher.")
        case Why.EASIER_TO_BEAT:
            return _("The %(better)s is lower, so it was less likely to be left on top.")
        case Why.KEEP_THE_LOW:
            return _("Playing the %(better)s would have kept the lower %(played)s for later.")
        case Why.SAFER_SUIT:
            return _(
                "More %(better_suit)s than %(suit)s were still in other hands: %(better_left)d "
                "against %(left)d."
            )
    if solved:
        return _("With two players left both hands could be worked out, and every line was tried.")
    return _("No one fact decides it: the %(better)s lost less often when the game was played out.")
