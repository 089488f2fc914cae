"""The bots that a player can choose, under friendly names."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from games.models import Player

LEVELS = {
    "careless": pgettext_lazy("bot level", "Gentle"),
    "steady": pgettext_lazy("bot level", "Steady"),
    "strong": pgettext_lazy("bot level", "Strong"),
    "expert": pgettext_lazy("bot level", "Expert"),
}
DESCRIPTIONS = {
    "random": _("Plays any legal card."),
    "careless": _("Knows the idea, and often forgets it."),
    "baseline": _("Leads low and ducks when it can. It never changes, so it fixes the scale."),
    "casual": _("Counts cards, and slips now and then."),
    "steady": _("Counts cards and remembers who has shown no cards of a suit."),
    "strong": _("Guesses the hidden cards hundreds of times, and plays each guess out."),
    "expert": _("Looks ahead with what it learned from millions of games, and solves the ending."),
}


def fallbacks_among(players: Iterable[Player]) -> int:
    """Of a finished game."""
    return sum(player.cards_by_a_bot for player in players if player.bot)


def fallback_note(cards: int) -> str:
    return ngettext(
        "A stronger bot was late, so a Steady bot played %(count)d card for it.",
        "A stronger bot was late, so a Steady bot played %(count)d cards for it.",
        cards,
    ) % {"count": cards}
