"""The game in sentences, for the live region, built-in speech and the list of moves."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.preferences import Detail
from games.display.cards import SUIT_NAMES, card_name, listed
from games.display.endings import verdict
from games.display.sight import Sight
from games.engine import Event, Happened, Phase
from games.engine.cards import suit_of
from games.models import Cause


class Step(NamedTuple):
    """What the table saw of one move."""

    events: tuple[Event, ...]
    cause: Cause = Cause.CHOICE


class Line(NamedTuple):
    """It is spoken to those who chose at least this much `detail`."""

    text: str
    detail: int = Detail.ESSENTIAL


# Whole sentences, so that they can be translated: about you, then about someone else.
_SENTENCES = {
    Happened.LED: (
        gettext_noop("You lead the %(card)s."),
        gettext_noop("%(name)s leads the %(card)s."),
    ),
    Happened.PLAYED: (
        gettext_noop("You play the %(card)s."),
        gettext_noop("%(name)s plays the %(card)s."),
    ),
    Happened.TOCHOO: (
        gettext_noop("You play the %(card)s: a %(tochoo)s!"),
        gettext_noop("%(name)s plays the %(card)s: a %(tochoo)s!"),
    ),
    Happened.WON_TRICK: (
        gettext_noop("You win the trick."),
        gettext_noop("%(name)s wins the trick."),
    ),
    Happened.STALEMATE: (
        gettext_noop("Stalemate: you win the trick, and it is thrown away."),
        gettext_noop("Stalemate: %(name)s wins the trick, and it is thrown away."),
    ),
    Happened.GOT_AWAY: (gettext_noop("You get away!"), gettext_noop("%(name)s gets away.")),
    Happened.HAS_POWER: (
        gettext_noop("You have the power and must draw."),
        gettext_noop("%(name)s has the power and must draw."),
    ),
    Happened.DREW: (gettext_noop("You draw a card."), gettext_noop("%(name)s draws a card.")),
    Happened.ASKED: (
        gettext_noop("You ask %(other)s for their cards."),
        gettext_noop("%(name)s asks %(other)s for their cards."),
    ),
    Happened.REFUSED: (
        gettext_noop("You keep your cards."),
        gettext_noop("%(name)s keeps their cards."),
    ),
    Happened.TOOK_HAND: (
        gettext_noop("You take the cards of %(other)s."),
        gettext_noop("%(name)s takes the cards of %(other)s."),
    ),
    Happened.OFFERED: (
        gettext_noop("You offer to surrender."),
        gettext_noop("%(name)s offers to surrender."),
    ),
    Happened.DECLINED: (
        gettext_noop("You decline the surrender."),
        gettext_noop("%(name)s declines the surrender."),
    ),
    Happened.OFFER_LAPSED: (
        gettext_noop("Your offer to surrender has lapsed."),
        gettext_noop("The offer by %(name)s to surrender has lapsed."),
    ),
    Happened.SURRENDERED: (gettext_noop("You surrender."), gettext_noop("%(name)s surrenders.")),
    Happened.DROPPED: (gettext_noop("You drop out."), gettext_noop("%(name)s drops out.")),
    Happened.LOST: (
        gettext_noop("You are the %(bhaabi)s."),
        gettext_noop("%(name)s is the %(bhaabi)s."),
    ),
}
_DONE_TO_YOU = {
    Happened.ASKED: gettext_noop("%(name)s asks for your cards."),
    Happened.TOOK_HAND: gettext_noop("%(name)s takes your cards."),
}
_ROUTINE = (Happened.LED, Happened.PLAYED, Happened.WON_TRICK)
_CONCERNS_BOTH = (Happened.OFFERED, Happened.DECLINED, Happened.OFFER_LAPSED, Happened.LOST)
_CUES = {
    Happened.LED: "card",
    Happened.PLAYED: "card",
    Happened.TOCHOO: "tochoo",
    Happened.GOT_AWAY: "away",
    Happened.LOST: "end",
}


def narrate(sight: Sight, steps: Iterable[Step], *, dealt: bool = False) -> list[Line]:
    """One line for each event, in order, and then what is to happen next."""
    lines = [Line(_deal_sentence(sight))] if dealt else []
    turn_passed = dealt
    for step in steps:
        lines += lines_of_step(sight, step)
        turn_passed |= step.events[0].kind not in (Happened.OFFERED, Happened.DECLINED)
    if turn_passed:
        lines += _what_next(sight)
    return lines


def cues_of(steps: Iterable[Step]) -> list[str]:
    """The names of the sounds to play, from `static/js/sounds.js`."""
    kinds = (event.kind for step in steps for event in step.events)
    return list(dict.fromkeys(_CUES[kind] for kind in kinds if kind in _CUES))


def lines_of_step(sight: Sight, step: Step) -> Iterator[Line]:
    me = sight.me
    if step.cause is Cause.TIMEOUT:
        seat = step.events[0].seat
        if seat == me:
            yield Line(_("Your time ran out."))
        else:
            yield Line(
                _("%(name)s ran out of time.") % {"name": sight.name(seat)}, Detail.KEY_MOMENTS
            )
    for event in step.events:
        mine = me is not None and me in (event.seat, event.other)
        if event.kind in _ROUTINE and not (mine and step.cause is Cause.TIMEOUT):
            detail = Detail.EVERYTHING
        else:
            essential = mine or event.kind in _CONCERNS_BOTH
            detail = Detail.ESSENTIAL if essential else Detail.KEY_MOMENTS
        yield Line(sentence(sight, event), detail)


def sentence(sight: Sight, event: Event) -> str:
    me = sight.me
    if event.kind is Happened.PICKED_UP:
        return pickup_sentence(sight, event.seat, len(event.cards))
    wording = _SENTENCES[event.kind][event.seat != me]
    if event.other is not None and event.other == me:
        wording = _DONE_TO_YOU.get(event.kind, wording)
    return _(wording) % {
        "name": sight.name(event.seat),
        "other": "" if event.other is None else sight.name(event.other),
        "card": card_name(event.cards[0]) if event.cards else "",
        **sight.words._asdict(),
    }


def pickup_sentence(sight: Sight, seat: int, count: int) -> str:
    if seat == sight.me:
        wording = ngettext("You pick up %(count)d card.", "You pick up %(count)d cards.", count)
    else:
        wording = ngettext(
            "%(name)s picks up %(count)d card.", "%(name)s picks up %(count)d cards.", count
        )
    return wording % {"name": sight.name(seat), "count": count}


def turn_sentence(sight: Sight) -> str:
    view = sight.view
    if view.outcome:
        return sentence(sight, Event(Happened.LOST, view.outcome.bhaabi))
    if view.phase is Phase.DRAW:
        return sentence(sight, Event(Happened.HAS_POWER, view.turn))
    if view.turn != sight.me:
        if view.phase is Phase.ANSWER:
            wording = _("%(name)s to answer.")
        else:
            wording = _("%(name)s to play.") if view.trick else _("%(name)s to lead.")
        return wording % {"name": sight.name(view.turn)}
    if view.phase is Phase.ANSWER:
        return _("Your turn: give or keep your cards.")
    if not view.trick:
        if len(view.playable) == 1:
            return _("Your turn: lead the %(card)s.") % {"card": card_name(view.playable[0])}
        return _("Your turn to lead.")
    led = suit_of(view.trick[0].card)
    if all(suit_of(card) == led for card in view.playable):
        return _("Your turn: follow %(suit)s.") % {"suit": SUIT_NAMES[led]}
    if view.first_trick:
        return _("Your turn to play.")
    wording = _("Your turn: no %(suit)s, so play a %(tochoo)s.")
    return wording % {"suit": SUIT_NAMES[led], "tochoo": sight.words.tochoo}


def trick_sentence(sight: Sight) -> str:
    view = sight.view
    if not view.winning:
        return _("No card has been led.")
    plays = listed(
        _("%(name)s %(card)s") % {"name": sight.name_or_you(seat), "card": card_name(card)}
        for seat, card in view.trick
    )
    return _("On the table: %(plays)s.") % {"plays": plays}


def summary(sight: Sight) -> str:
    """Where things stand, for someone who has just arrived or come back."""
    view = sight.view
    parts = [_hand_size_sentence(len(view.hand))] if view.hand and sight.is_own else []
    if view.trick:
        parts.append(trick_sentence(sight))
    if view.offer_from is not None:
        parts.append(sentence(sight, Event(Happened.OFFERED, view.offer_from)))
    return " ".join(filter(None, [*parts, turn_sentence(sight), verdict(sight)]))


def order_sentence(sight: Sight) -> str:
    """Who lost and why, and then everyone's place. Empty until the game is over."""
    if not (outcome := sight.view.outcome):
        return ""
    names = listed(map(sight.name_or_you, outcome.order))
    return " ".join([verdict(sight), _("Finishing order: %(names)s.") % {"names": names}])


def tochoo_cry(sight: Sight) -> str:
    return _("%(tochoo)s!") % {"tochoo": capfirst(sight.words.tochoo)}


def _what_next(sight: Sight) -> Iterator[Line]:
    view = sight.view
    if view.outcome:
        yield Line(order_sentence(sight))
    elif view.phase is Phase.DRAW:
        return
    elif view.turn == sight.me:
        yield Line(turn_sentence(sight))
    # A bot follows within a second, so its card would be heard before its turn was.
    elif not (view.trick and sight.sitters[view.turn].is_bot):
        yield Line(turn_sentence(sight), Detail.EVERYTHING)


def _deal_sentence(sight: Sight) -> str:
    hand = sight.view.hand
    return " ".join(
        [_("A new game is dealt."), *([_hand_size_sentence(len(hand))] if hand else [])]
    )


def _hand_size_sentence(count: int) -> str:
    return ngettext("You hold %(count)d card.", "You hold %(count)d cards.", count) % {
        "count": count
    }
