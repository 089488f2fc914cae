"""The strategy page's advice, each piece beside what the arena found of the player who ignores it.

`make bench ARGS=strategy` plays the games again, and rewrites the figures.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.bots.matches import Match, interval
from games.engine import Rules

FIGURES = Path(__file__).with_name("strategy.json")
PLAYERS = 4
# By the name in `games.bots.advice` of the player who ignores it: a heading, why, and the habit.
ADVICE = {
    "throws_low": (
        _("Throw a high card as your %(tochoo)s"),
        _("It cannot cost you anything, so use it on a card that would be dangerous."),
        _("Throwing low cards instead"),
    ),
    "counts_nothing": (
        _("Count each suit"),
        _(
            "While the other three hold seven or more cards of a suit between them, they can "
            "usually all follow. With fewer, expect a %(tochoo)s."
        ),
        _("Not counting"),
    ),
    "leads_high_late": (
        _("Lead low when no suit is safe"),
        _("Someone will probably play above you, and the pick-up is then theirs."),
        _("Leading high instead"),
    ),
    "never_ducks": (
        _("Stay under the top card when there is danger"),
        _("If someone after you may lack the suit, do not be the highest."),
        _("Playing high regardless"),
    ),
    "hoards_high_cards": (
        _("Shed high cards while it is safe"),
        _("Early on, everyone can follow. That is the time to lose your Aces and Kings."),
        _("Always playing safe"),
    ),
    "forgets_voids": (
        _("Remember who lacks a suit"),
        _(
            "Someone who has played a %(tochoo)s has none of the suit that was led, until they "
            "pick some up. Avoid leading it, and play low in it."
        ),
        _("Forgetting"),
    ),
    "opens_low": (
        _("Play your highest in the first trick"),
        _("That trick is always thrown away, so nothing can go wrong."),
        _("Playing your lowest instead"),
    ),
    "ducks_with_the_lowest": (
        _("Stay only just under"),
        _("Under a Ten, play your Nine and keep your Two. You will need it later."),
        _("Playing your lowest instead"),
    ),
}


class Tip(NamedTuple):
    heading: str
    why: str
    habit: str
    # In per cent: the share of games lost, and its 95% interval.
    lost: float
    least: float
    most: float


def match_for(name: str, seed: int) -> Match:
    others = ["by_the_book"] * (PLAYERS - 1)
    return Match(tuple(f"games.bots.advice:{bot}" for bot in (name, *others)), Rules(), seed)


@cache
def figures() -> dict[str, Any]:
    found: dict[str, Any] = json.loads(FIGURES.read_text(encoding="utf-8"))
    return found


def page(tochoo: str) -> dict[str, object]:
    games, tips = figures()["games"], []
    for name, texts in ADVICE.items():
        heading, why, habit = (text % {"tochoo": tochoo} for text in texts)
        losses = figures()["losses"][name]
        least, most = interval(losses, games)
        tips.append(Tip(heading, why, habit, 100 * losses / games, 100 * least, 100 * most))
    return {"tips": sorted(tips, key=lambda tip: -tip.lost), "games": games}
