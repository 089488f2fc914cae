"""The tutorial: short positions, played at a real table against `baseline` bots."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.display.customs import words_of
from games.display.fragments import fragment
from games.engine import (
    Action,
    Event,
    Happened,
    Phase,
    Rules,
    SeatView,
    Setup,
    TakeCards,
    parse_card,
)
from games.engine.cards import suit_of
from games.tableview.sight import Sight


class Lesson(NamedTuple):
    title: str
    # What the learner is to do. The opening stays until they have, and the moral is said only then.
    point: Happened
    opening: str
    moral: str
    setup: Setup


def _position(*hands: str, leader: int, take_cards: TakeCards = TakeCards.OFF) -> Setup:
    cards = tuple(tuple(map(parse_card, hand.split())) for hand in hands)
    return Setup(Rules(take_cards=take_cards), cards, leader)


# The learner has the first hand.
LESSONS = {
    "follow-suit": Lesson(
        gettext_noop("Following suit"),
        Happened.PLAYED,
        gettext_noop("Get rid of your cards. You must follow the suit that is led, if you can."),
        gettext_noop("When everyone follows, the trick is thrown away: shed high cards then."),
        _position("4H KH 2C", "3H 8H 9C", "7H JH QC", leader=1),
    ),
    "tochoo": Lesson(
        gettext_noop("The %(tochoo)s"),
        Happened.TOCHOO,
        gettext_noop("You have no Hearts. When they are led, that is good news."),
        gettext_noop("A %(tochoo)s stops the trick. The highest card of the suit led picks it up."),
        _position("AS 3D", "5H 8D 9D", "9H 6D KD", leader=1),
    ),
    "power": Lesson(
        gettext_noop("The power"),
        Happened.HAS_POWER,
        gettext_noop("With two players left, winning with your last card is not enough. Try it."),
        gettext_noop(
            "You get away only when your last card is beaten, so keep a low one for last."
        ),
        _position("KC AH", "3C QH KH AS AD AC", "4C", leader=2),
    ),
    "take-cards": Lesson(
        gettext_noop("Take Cards"),
        Happened.TOOK_HAND,
        gettext_noop(
            "The next player has no Hearts, so any that you lead comes back to you. "
            "Choose Take Cards, and ask for their cards."
        ),
        gettext_noop(
            "Taking a hand lets that player get away, but they cannot %(tochoo)s you again."
        ),
        _position("QH KH", "2S 3C", "AH 9S 8C 7D 6D", leader=0, take_cards=TakeCards.ASK),
    ),
}


def has_met_the_point(slug: str, events: Iterable[Event]) -> bool:
    return any(event.kind is LESSONS[slug].point and event.seat == 0 for event in events)


def coach_fragment(slug: str, sight: Sight | None, *, met_the_point: bool) -> SafeString:
    if not slug or sight is None:
        return fragment("rooms/coach")
    slugs = list(LESSONS)
    number = slugs.index(slug) + 1
    point, tip = advice(LESSONS[slug], sight, met_the_point=met_the_point)
    return fragment(
        "rooms/coach",
        slug=slug,
        number=number,
        total=len(slugs),
        point=point,
        tip=tip,
        done=not sight.view.is_playing,
        met_the_point=met_the_point,
        next_slug=slugs[number] if number < len(slugs) else "",
    )


def advice(lesson: Lesson, sight: Sight, *, met_the_point: bool) -> tuple[str, str]:
    """Where the lesson stands, and what to do on this turn."""
    view, words = sight.view, words_of(sight.manner)._asdict()
    # The other lessons' points come whatever card is played.
    passed_it_by = lesson.point is Happened.TOOK_HAND and not met_the_point
    if not view.is_playing:
        missed = _("You did not use Take Cards, so the next player could %(tochoo)s you.")
        closing = missed if passed_it_by else _(lesson.moral)
        return " ".join([_("The lesson is over."), closing % words]), ""
    if met_the_point or (passed_it_by and len(view.others_in) == 1):
        return _("Now play on until you get away."), _tip(view) % words
    return _(lesson.opening) % words, "" if Action.ASK in view.actions else _tip(view) % words


def _tip(view: SeatView) -> str:
    if view.turn != view.seat or view.phase is Phase.DRAW:
        return ""
    if view.phase is Phase.LEAD_DRAWN:
        return _("Your last card won, so you drew a thrown-away card. You must lead it.")
    if view.trick and suit_of(view.playable[0]) != suit_of(view.trick[0].card):
        if len(view.hand) == 1:
            return _("You cannot follow, so your last card is a %(tochoo)s.")
        return _("You cannot follow, so any card is a %(tochoo)s. Give away your highest.")
    if len(view.hand) == 1:
        return _("Play your last card.")
    if not view.trick:
        return _("You lead, with any card. A low one is safest.")
    if len(view.playable) == 1:
        return _("Play your only card of the suit led.")
    return _("Play any card of the suit led. The highest one leads next.")
