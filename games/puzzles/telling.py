"""A puzzle in words. Every line that is told is first played on the engine."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.reasons import reason_against
from games.display.cards import card_name, hand_in_words, listed
from games.display.names import name_at
from games.display.reasons import hint_reason, in_words
from games.display.sentences import sentences
from games.engine import Card, Happened, view_for
from games.engine.cards import Cards
from games.puzzles.endings.position import Position
from games.puzzles.endings.proof import Line, play
from games.puzzles.endings.themes import Theme
from games.puzzles.exercises import Exercise
from games.tableview.hand import sorted_hand
from games.tableview.happenings import happening
from games.tableview.messages import Message
from games.tableview.result import loss_of
from games.tableview.sight import Sight

# A name, which is shown at once, and a lesson, which waits for the answer.
THEMES = {
    Theme.GIVE_AWAY: (
        gettext_lazy("What to give away"),
        gettext_lazy("When you cannot follow suit, think what your card will do in its new hand."),
    ),
    Theme.OVER_OR_UNDER: (
        gettext_lazy("Over or under"),
        gettext_lazy("Before you go over or under the highest card, think who should lead next."),
    ),
    Theme.WHAT_TO_KEEP: (
        gettext_lazy("What to keep"),
        gettext_lazy("When you follow suit, the cards that you keep matter most."),
    ),
    Theme.PICK_UP: (
        gettext_lazy("Picking up can help"),
        gettext_lazy("This lead is sure to come back to you, and that is the way out."),
    ),
    Theme.MISSING_SUIT: (
        gettext_lazy("Mind the missing suit"),
        gettext_lazy("Remember who has run out of which suit, and lead another."),
    ),
    Theme.LOSE_THE_LEAD: (
        gettext_lazy("Lose the lead"),
        gettext_lazy("This card is sure to be beaten, so someone else has to take the trick."),
    ),
    Theme.WAY_OUT: (
        gettext_lazy("Keep a way out"),
        gettext_lazy("The higher card goes first, and a lower one of its suit is kept for later."),
    ),
    Theme.LEAD_LOW: (
        gettext_lazy("Which card to lead"),
        gettext_lazy("Here your lowest card of that suit has to go first."),
    ),
}


class Shown(NamedTuple):
    """Cards to draw, under a label, and all of it in words."""

    label: str
    cards: Cards
    words: str


class Outcome(NamedTuple):
    verdict: str
    reasons: list[str]
    # A deal that fits, the sentence that leads to its play, and that play trick by trick.
    supposing: str = ""
    hands: tuple[Shown, ...] = ()
    then: str = ""
    tricks: tuple[Shown, ...] = ()


def unplaced(exercise: Exercise) -> list[Shown]:
    """The hidden cards, by who may hold them. With the panel, it is all that a proof rests on."""
    groups: dict[tuple[int, ...], list[Card]] = defaultdict(list)
    if position := exercise.position:
        for card in position.hidden:
            groups[position.holders(card)].append(card)
    return [_held_by_any(exercise.sight, seats, tuple(cards)) for seats, cards in groups.items()]


def _held_by_any(sight: Sight, seats: tuple[int, ...], cards: Cards) -> Shown:
    *names, last = (name_at(sight, seat) for seat in seats)
    label = _("Each is with %(names)s or %(last)s:") % {"names": listed(names), "last": last}
    return _shown(sight, label, cards)


def task_of(exercise: Exercise) -> str:
    if not exercise.proof:
        return _("Find the card that gives you the best chance of getting away.")
    if len(exercise.right) > 1:
        return _("Find a card that gets you away for certain.")
    return _("Only one card gets you away for certain. Which?")


def standing_of(exercise: Exercise) -> str:
    """How far the answer can be trusted."""
    if not exercise.proof:
        if exercise.are_risks_solved:
            return _("Not proved certain: the coach worked out the odds for the last two players.")
        return _("Not proved: the answer is the coach’s estimate, from playing out many deals.")
    return _("Proved by exact search, for every way that the cards can lie and be played.")


def outcome_of(exercise: Exercise, card: Card, *, was_shown: bool = False) -> Outcome:
    """Of a wrong card it tells nothing that names the right one."""
    is_right, name = card in exercise.right, {"card": card_name(card)}
    if was_shown:
        verdict = _("The answer is the %(card)s.") % name
    elif is_right:
        verdict = _("Right: the %(card)s.") % name
    elif exercise.proof:
        verdict = _("Not that one: the %(card)s can lose.") % name
    else:
        verdict = _("The coach prefers another card to the %(card)s.") % name
    reasons = _merits(exercise, card) if is_right else _faults(exercise, card)
    outcome = Outcome(verdict, list(filter(None, reasons)))
    if exercise.position and exercise.proof:
        line = exercise.proof.lines[card]
        return _with_line(outcome, exercise.sight, exercise.position, line, is_right=is_right)
    return outcome


def _merits(exercise: Exercise, card: Card) -> list[str]:
    said = [hint_reason(exercise.sight, exercise.history, card), _risk(exercise, card)]
    if others := [each for each in exercise.right if each != card]:
        said.append(_("Also right: %(cards)s.") % {"cards": listed(map(card_name, others))})
    if exercise.theme:
        said.append(str(THEMES[exercise.theme][1]))
    if exercise.played:
        said.append(
            _("In the game you played the %(card)s.") % {"card": card_name(exercise.played)}
        )
    return said


def _faults(exercise: Exercise, card: Card) -> list[str]:
    reason = reason_against(exercise.sight.view, exercise.history, card, exercise.right[0])
    is_about_it_alone = reason and reason.card == card and reason.other not in exercise.right
    return [in_words(reason, exercise.sight) if is_about_it_alone else "", _risk(exercise, card)]


def _risk(exercise: Exercise, card: Card) -> str:
    risks = exercise.risks
    if exercise.proof or card not in risks:
        return ""
    figures = {"risk": round(100 * risks[card]), "least": round(100 * risks[exercise.right[0]])}
    if card in exercise.right:
        return _("The coach puts its risk at %(risk)d in 100.") % figures
    wording = _("The coach puts its risk at %(risk)d in 100, and the best card’s at %(least)d.")
    return wording % figures


def _with_line(
    outcome: Outcome, sight: Sight, position: Position, line: Line, *, is_right: bool
) -> Outcome:
    tricks, has_a_draw = _tricks_of(sight, position, line)
    if is_right:
        then = _("Whatever the others hold and play, you can get away. For example:")
    else:
        then = _("After this card, nothing that you play makes you safe. For example:")
        if has_a_draw:
            outcome.reasons.append(_("It leaves you open to a bad draw, and a sure card does not."))
    if not position.hidden:
        return outcome._replace(then=then, tricks=tricks)
    hands = (
        _shown(sight, f"{name_at(sight, seat)}:", line.deal[seat])
        for seat in position.others
        if line.deal[seat]
    )
    supposing = _("Suppose that the cards lie like this, which fits all that you have seen.")
    return outcome._replace(supposing=supposing, hands=tuple(hands), then=then, tricks=tricks)


def _tricks_of(sight: Sight, position: Position, line: Line) -> tuple[tuple[Shown, ...], bool]:
    """And whether anyone draws."""
    state = position.state(line.deal)
    tricks: list[Shown] = []
    said: list[Message] = []
    has_a_draw = False
    for card in line.cards:
        state, events = play(state, card)
        has_a_draw |= events[0].kind is Happened.DREW
        sight = replace(sight, view=view_for(state, position.seat))
        for event in events:
            if event.kind is Happened.LOST and event.seat == position.seat:
                said.append(loss_of(sight, event.seat))
            elif event.kind is not Happened.DREW:
                said.append(happening(sight, event))
        if state.last_trick and not state.trick:
            cards = tuple(each.card for each in state.last_trick.plays)
            tricks.append(Shown("", cards, sentences(said)))
            said = []
    return tuple(tricks), has_a_draw


def _shown(sight: Sight, label: str, cards: Cards) -> Shown:
    return Shown(label, sorted_hand(cards, sight.manner.hand_sort), hand_in_words(cards))
