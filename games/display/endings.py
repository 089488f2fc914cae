"""Who lost a finished game and why, addressed to the reader."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.display.sight import Drop, Sight
from games.engine import Ending

# Whole sentences, so that they can be translated: about you, then about someone else.
_LOSSES: dict[Ending | Drop, tuple[str, str]] = {
    # Not "holding cards": whoever wins the last trick with their last card holds none.
    Ending.LAST_IN: (
        gettext_noop("You lose: you were the last one left in the game."),
        gettext_noop("%(name)s loses, as the last one left in the game."),
    ),
    Ending.THIRD_DRAW: (
        gettext_noop("You lose: you drew three times and did not get away."),
        gettext_noop("%(name)s loses, after drawing three times without getting away."),
    ),
    Ending.SHOOT_OUT: (
        gettext_noop("You lose the shoot-out: the card you drew met a tochoo."),
        gettext_noop("%(name)s loses the shoot-out: the drawn card met a tochoo."),
    ),
    Ending.SURRENDER: (
        gettext_noop("You lose: you surrendered."),
        gettext_noop("%(name)s loses by surrendering."),
    ),
    Ending.DROP: (
        gettext_noop("You lose: you dropped out."),
        gettext_noop("%(name)s loses by dropping out."),
    ),
    Drop.TIMEOUT: (
        gettext_noop("You lose: your time ran out."),
        gettext_noop("%(name)s loses by running out of time."),
    ),
    Drop.LEFT: (
        gettext_noop("You lose: you left during the game."),
        gettext_noop("%(name)s loses by leaving during the game."),
    ),
    Drop.REMOVED: (
        gettext_noop("You lose: you were removed during the game."),
        gettext_noop("%(name)s loses, having been removed during the game."),
    ),
}


def verdict(sight: Sight) -> str:
    """The reader's own fate, and then each loser's. Empty until the game is over."""
    if not (outcome := sight.view.outcome):
        return ""
    losers = sorted((outcome.bhaabi, *sight.view.dropped), key=lambda seat: seat != sight.me)
    escape = [_("You got away.")] if sight.me in sight.view.away else []
    return " ".join([*escape, *(loss_sentence(sight, seat) for seat in losers)])


def loss_sentence(sight: Sight, seat: int) -> str:
    outcome = sight.view.outcome
    ending = outcome.ending if outcome and seat == outcome.bhaabi else Ending.DROP
    wording = _LOSSES[sight.drops.get(seat, ending)][seat != sight.me]
    return _(wording) % {"name": sight.name(seat)}
