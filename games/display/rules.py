"""A room's or a game's rules in words."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.preferences import LoserWord
from games.display.fragments import remembered
from games.engine import OPTIONS, Rules
from games.models import Room, TableRules

_OF_A_ROOM = ("seats", "allow_spectators", "chat", "accounts_only", "is_public")
_SHOWN = (*(field.name for field in TableRules._meta.fields), *_OF_A_ROOM)


def preset_names(reader: User | None) -> dict[str, str]:
    """Someone who has chosen not to see the word Bhaabi does not meet it here either."""
    avoids_word = reader is not None and reader.loser_word == LoserWord.LOSER
    first = _("Standard") if avoids_word else _("Bhaabi")
    return {"bhaabi": first, "classic": _("Classic"), "": _("House rules")}


def preset_name(room: Room, reader: User | None) -> str:
    return _("Ranked") if room.kind.is_rated else preset_names(reader)[room.preset]


def rules_in_force(room: Room, reader: User | None) -> tuple[tuple[str, str], ...]:
    settings = tuple((name, getattr(room, name)) for name in _SHOWN)
    return _in_words(preset_name(room, reader), settings)


@remembered
def _in_words(preset: str, settings: tuple[tuple[str, object], ...]) -> tuple[tuple[str, str], ...]:
    room = Room(**dict(settings))
    rules = [
        (_("Rules"), preset),
        (_("Seats"), str(room.seats)),
        *_option_rows(room.rules),
        (_("Turn timer"), room.get_turn_seconds_display()),
        (_("When time runs out"), room.get_on_timeout_display() if room.turn_seconds else ""),
        (_("Show card counts"), yes_or_no(room.show_counts)),
        (_("Allow spectators"), yes_or_no(room.allow_spectators)),
        (_("Chat"), room.get_chat_display()),
        (_("Keep guests out"), _("Yes") if room.accounts_only else ""),
        (_("In the lobby"), yes_or_no(room.is_public)),
    ]
    return tuple((name, value) for name, value in rules if value)


def _option_rows(rules: Rules) -> list[tuple[str, str]]:
    """A house rule is listed only where it is played."""
    return [
        (_(option.label), _(label) if label else yes_or_no(getattr(rules, name)))
        for name, option in OPTIONS.items()
        for _clause, label, needs_format in [rules.value_of(option)]
        if needs_format >= option.format
    ]


def yes_or_no(value: bool) -> str:
    return _("Yes") if value else _("No")


def option_names(rules: Rules) -> list[str]:
    """The options that are switched on, for a replay."""
    return [
        _(rules.value_of(option).clause)
        for option in OPTIONS.values()
        if rules.value_of(option) != Rules().value_of(option)
    ]
