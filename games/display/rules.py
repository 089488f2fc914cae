"""A room's or a game's rules in words."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences import LoserWord
from games.display.fragments import remembered
from games.engine import Power, Rules, TakeCards
from games.models import Room, TableRules

_OF_A_ROOM = ("seats", "allow_spectators", "chat", "accounts_only", "is_public")
_SHOWN = (*(field.name for field in TableRules._meta.fields), *_OF_A_ROOM)


def preset_names(reader: User | None) -> dict[str, str]:
    """Someone who has chosen not to see the word Bhaabi does not meet it here either."""
    avoids_word = reader is not None and reader.loser_word == LoserWord.LOSER
    first = _("Standard") if avoids_word else _("Bhaabi")
    return {"bhaabi": first, "classic": _("Classic"), "": _("House rules")}


def preset_name(room: Room, reader: User | None) -> str:
    return _("Ranked") if room.is_ranked else preset_names(reader)[room.preset]


def rules_in_force(room: Room, reader: User | None) -> tuple[tuple[str, str], ...]:
    settings = tuple((name, getattr(room, name)) for name in _SHOWN)
    return _in_words(preset_name(room, reader), settings)


@remembered
def _in_words(preset: str, settings: tuple[tuple[str, object], ...]) -> tuple[tuple[str, str], ...]:
    room = Room(**dict(settings))

    def yes_or_no(value: bool) -> str:
        return _("Yes") if value else _("No")

    rules = [
        (_("Rules"), preset),
        (_("Seats"), str(room.seats)),
        (_("Draw when your last card wins"), room.get_power_display()),
        (_("Take Cards"), room.get_take_cards_display()),
        (_("Hide Ace of Spades"), yes_or_no(room.hide_ace)),
        (_("Turn timer"), room.get_turn_seconds_display()),
        (_("When time runs out"), room.get_on_timeout_display() if room.turn_seconds else ""),
        (_("Show card counts"), yes_or_no(room.show_counts)),
        (_("Allow spectators"), yes_or_no(room.allow_spectators)),
        (_("Chat"), room.get_chat_display()),
        (_("Keep guests out"), _("Yes") if room.accounts_only else ""),
        (_("In the lobby"), yes_or_no(room.is_public)),
    ]
    return tuple((name, value) for name, value in rules if value)


def option_names(rules: Rules) -> list[str]:
    """The options that are switched on, for a replay."""
    options = {
        _("the power always applies"): rules.power is Power.ALWAYS,
        _("Take Cards by asking"): rules.take_cards is TakeCards.ASK,
        _("Take Cards without asking"): rules.take_cards is TakeCards.FREE,
        _("Ace of Spades hidden"): rules.hide_ace,
    }
    return [name for name, is_on in options.items() if is_on]
