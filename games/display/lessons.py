"""The tutorial: short positions, played at a real table against `baseline` bots."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext_noop

from games.display.fragments import drawn, fragment
from games.engine import Event, Happened, Rules, Setup, TakeCards, parse_card
from games.tableview.advice import advice_of
from games.tableview.sight import Sight

LESSON_BOT = "baseline"


class Lesson(NamedTuple):
    """Its opening and its moral are in `catalogue.py`."""

    title: str
    # What the learner is to do.
    point: Happened
    setup: Setup


def _position(*hands: str, leader: int, take_cards: TakeCards = TakeCards.OFF) -> Setup:
    cards = tuple(tuple(map(parse_card, hand.split())) for hand in hands)
    return Setup(Rules(take_cards=take_cards), cards, leader)


# The learner has the first hand.
LESSONS = {
    "follow-suit": Lesson(
        gettext_noop("Following suit"),
        Happened.PLAYED,
        _position("4H KH 2C", "3H 8H 9C", "7H JH QC", leader=1),
    ),
    "tochoo": Lesson(
        gettext_noop("The %(tochoo)s"),
        Happened.TOCHOO,
        _position("AS 3D", "5H 8D 9D", "9H 6D KD", leader=1),
    ),
    "power": Lesson(
        gettext_noop("The power"),
        Happened.HAS_POWER,
        _position("KC AH", "3C QH KH AS AD AC", "4C", leader=2),
    ),
    "take-cards": Lesson(
        gettext_noop("Take Cards"),
        Happened.TOOK_HAND,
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
    values = {
        **advice_of(sight, slug, LESSONS[slug].point, met_the_point=met_the_point),
        "slug": slug,
        "number": number,
        "total": len(slugs),
        "done": not sight.view.is_playing,
        "met_the_point": met_the_point,
        "next_slug": slugs[number] if number < len(slugs) else "",
    }
    return drawn("rooms/coach", values)
