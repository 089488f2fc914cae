"""The tutorial: short positions, played at a real table against `baseline` bots."""

from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.display.customs import words_of
from games.display.fragments import fragment
from games.engine import Action, Phase, Rules, Setup, TakeCards, parse_card
from games.engine.cards import suit_of
from games.tableview.sight import Sight


class Lesson(NamedTuple):
    title: str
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
        gettext_noop("Get rid of your cards. You must follow the suit that is led, if you can."),
        gettext_noop("When everyone follows, the trick is thrown away: shed high cards then."),
        _position("4H KH 2C", "3H 8H 9C", "7H JH QC", leader=1),
    ),
    "tochoo": Lesson(
        gettext_noop("The %(tochoo)s"),
        gettext_noop("You have no Hearts. When they are led, that is good news."),
        gettext_noop("A %(tochoo)s stops the trick. The highest card of the suit led picks it up."),
        _position("AS 3D", "5H 8D 9D", "9H 6D KD", leader=1),
    ),
    "power": Lesson(
        gettext_noop("The power"),
        gettext_noop("With two players left, winning with your last card is not enough. Try it."),
        gettext_noop(
            "You get away only when your last card is beaten, so keep a low one for last."
        ),
        _position("KC AH", "3C QH KH AS AD AC", "4C", leader=2),
    ),
    "take-cards": Lesson(
        gettext_noop("Take Cards"),
        gettext_noop(
            "The next player has no Hearts, so whatever you lead comes back to you. "
            "Use Take Cards, under your hand, to ask for their cards."
        ),
        gettext_noop(
            "Taking a hand lets that player get away, but they cannot %(tochoo)s you again."
        ),
        _position("QH KH", "2S 3C", "AH 9S 8C 7D 6D", leader=0, take_cards=TakeCards.ASK),
    ),
}


def coach_fragment(slug: str, sight: Sight | None) -> SafeString:
    if not slug or sight is None:
        return fragment("rooms/coach")
    slugs = list(LESSONS)
    number = slugs.index(slug) + 1
    words = words_of(sight.manner)._asdict()
    done = not sight.view.is_playing
    return fragment(
        "rooms/coach",
        slug=slug,
        number=number,
        total=len(slugs),
        point=_(LESSONS[slug].moral if done else LESSONS[slug].opening) % words,
        tip=_tip(sight) % words,
        done=done,
        next_slug=slugs[number] if number < len(slugs) else "",
    )


def _tip(sight: Sight) -> str:
    view = sight.view
    if not view.is_playing or view.turn != view.seat or Action.ASK in view.actions:
        return ""
    if view.phase in (Phase.DRAW, Phase.LEAD_DRAWN):
        return _("Your last card won, so you have the power: draw a thrown-away card and lead it.")
    if not view.trick:
        return _("You lead, with any card. A low one is safest.")
    if suit_of(view.playable[0]) != suit_of(view.trick[0].card):
        return _("You cannot follow, so any card is a %(tochoo)s. Give away your highest.")
    return _("Follow suit: tap one of the bright cards. The highest card leads next.")
