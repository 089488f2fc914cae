"""What the coach shows at one of a seat's turns. At a mistake, the reader tries first."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.bots.judgement import LEAST_GAP, Comparison
from games.coach.report import Judged, percent
from games.display.cards import card_name
from games.display.customs import words_of
from games.display.reasons import verdict_reason
from games.engine import Card
from games.replays.frames import CardMark
from games.tableview.sight import Sight


@dataclass(frozen=True, slots=True)
class Lesson:
    """`stage` is its look and its buttons: risks, trying, found, told, missed or line."""

    stage: str
    # The number of the move that it is about.
    move: int
    says: list[str]
    note: str = ""
    marks: dict[Card, CardMark] = field(default_factory=dict)
    # The card whose line can be played out.
    line: Card | None = None


def lesson_before(judged: Judged, sight: Sight, tried: Sequence[Card], *, tell: bool) -> Lesson:
    """`tried` is in the order of the tries, and `tell` is whether the answer was asked for."""
    turn, judgement = judged
    tried = [card for card in tried if card in turn.view.playable]
    if not (judged.is_mistake and judgement.better):
        return _risks(judged, sight)
    if tell or set(tried) & set(judgement.good):
        return _answer(judged, judgement.better, sight, tried)
    marks = _marks(judged, shown=tried, may_try=True)
    says = [_why_not(judged, tried[-1])] if tried else _question(turn.card)
    return Lesson("trying", turn.move, says, marks=marks)


def lesson_after(judged: Judged) -> Lesson:
    says = _("The coach would not have played the %(card)s.") % _naming(judged.turn.card)
    return Lesson("missed", judged.turn.move, [says])


def _question(played: Card) -> list[str]:
    return [
        _("The %(card)s was played here.") % _naming(played),
        _("Find a better card in the hand."),
    ]


def _risks(judged: Judged, sight: Sight) -> Lesson:
    turn = judged.turn
    if not turn.was_chosen:
        wording = _("The %(card)s was played, but not by this player’s choice.")
    elif len(turn.view.playable) == 1:
        wording = _("Only the %(card)s could be played.")
    else:
        wording = _("The %(card)s was played, and no other card was clearly better.")
    marks = _marks(judged, shown=turn.view.playable, may_try=False)
    return Lesson("risks", turn.move, [wording % _naming(turn.card)], _key(sight), marks)


def _why_not(judged: Judged, card: Card) -> str:
    played_risk, risk = judged.judgement.risk, _risks_of(judged).get(card)
    if risk is None:
        return _("This review has no risk for the %(card)s. Try another.") % _naming(card)
    if card == judged.turn.card:
        wording = _("The %(card)s is the card that was played, at %(risk)d%% risk. Try another.")
    elif played_risk - risk >= LEAST_GAP:
        wording = _("The %(card)s is better, at %(risk)d%% risk, but not the best. Try another.")
    else:
        wording = _("The %(card)s is no better, at %(risk)d%% risk. Try another.")
    return wording % {"card": card_name(card), "risk": percent(risk)}


def _answer(judged: Judged, better: Comparison, sight: Sight, tried: Sequence[Card]) -> Lesson:
    turn, judgement = judged
    found = next((card for card in reversed(tried) if card in judgement.good), None)
    card, risks = found or better.card, _risks_of(judged)
    if not found:
        wording = _("The %(card)s was better.")
    elif risks[card] <= better.risk:
        wording = _("Yes! No card is better than the %(card)s.")
    else:
        wording = _("Yes! The %(card)s is as good as the best.")
    versus = _("Its risk is %(risk)d%%, against %(played_risk)d%% for the %(played)s.") % {
        "risk": percent(risks[card]),
        "played_risk": percent(judgement.risk),
        "played": card_name(turn.card),
    }
    reason = verdict_reason(sight, turn.history, turn.card, card)
    if better.deals:
        reason = reason or _(
            "No one fact decides it: the %(better)s lost less often when the game was played out."
        ) % {"better": card_name(card)}
        basis = _("Cards were played out on many deals that fit what had been seen.")
    else:
        basis = _("These are the risks with best play on both sides.")
    return Lesson(
        "found" if found else "told",
        turn.move,
        [wording % _naming(card), versus, *filter(None, [reason])],
        f"{_key(sight)} {basis}",
        _marks(judged, shown=turn.view.playable, may_try=False, good=judgement.good),
        line=next((each for each in (card, better.card) if each in judgement.lines), None),
    )


def _marks(
    judged: Judged, *, shown: Sequence[Card], may_try: bool, good: Sequence[Card] = ()
) -> dict[Card, CardMark]:
    risks = {card: percent(risk) for card, risk in _risks_of(judged).items() if card in shown}
    return {
        card: CardMark(
            risk=risks.get(card),
            was_played=card == judged.turn.card,
            is_good=card in good,
            may_try=may_try,
        )
        for card in judged.turn.view.playable
    }


def _risks_of(judged: Judged) -> dict[Card, float]:
    """An older review has only those of the played card and the better one."""
    turn, (risk, better, risks, _lines) = judged
    return risks or {turn.card: risk} | ({better.card: better.risk} if better else {})


def _key(sight: Sight) -> str:
    wording = _("Under each card is the risk of being the %(bhaabi)s after playing it.")
    return wording % {"bhaabi": words_of(sight.manner).bhaabi}


def _naming(card: Card) -> dict[str, str]:
    return {"card": card_name(card)}
