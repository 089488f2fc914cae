"""A room's or a game's rules in words."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.preferences import LoserWord
from games.display.cards import listed
from games.display.fragments import remembered
from games.engine import OPTIONS, Rules
from games.engine.options import Option, Setting
from games.engine.rules import USUAL_RULES
from games.models import Room, SavedRules, TableRules
from games.models.rules import Customs

DIFFERENCES = (
    gettext_lazy("Unlike in the usual game, %(rules)s."),
    gettext_lazy("Also, %(rules)s."),
)
AND_THE_LAST = gettext_lazy("%(first)s, and %(last)s")
_PLAINEST = Rules()
_OF_A_ROOM = ("seats", "allow_spectators", "chat", "accounts_only", "is_public")
_SHOWN = (*(field.name for field in TableRules._meta.fields), *_OF_A_ROOM)


def avoids_bhaabi(chooser: User | Customs | None) -> bool:
    return chooser is not None and chooser.loser_word == LoserWord.LOSER


def preset_names(*choosers: User | Customs | None) -> dict[str, str]:
    """Where a reader or a table has given up the word Bhaabi, it is not met here either."""
    first = _("Standard") if any(map(avoids_bhaabi, choosers)) else _("Bhaabi")
    return {"bhaabi": first, "classic": _("Classic"), "": _("House rules")}


def preset_name(room: Room, reader: User | None) -> str:
    return _("Ranked") if room.kind.is_rated else preset_names(reader, room)[room.preset]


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
        (_("Reserve of time"), room.get_reserve_seconds_display() if room.turn_seconds else ""),
        (_("When time runs out"), room.get_on_timeout_display() if room.turn_seconds else ""),
        (_("Show card counts"), _yes_or_no(room.show_counts)),
        (_("Allow spectators"), _yes_or_no(room.allow_spectators)),
        (_("Chat"), room.get_chat_display()),
        (_("Keep guests out"), _("Yes") if room.accounts_only else ""),
        (_("In the lobby"), _yes_or_no(room.is_public)),
    ]
    return tuple((name, value) for name, value in rules if value)


def _option_rows(rules: Rules) -> list[tuple[str, str]]:
    rows = (option_row(option, getattr(rules, name)) for name, option in OPTIONS.items())
    return [row for row in rows if row]


def option_row(option: Option, setting: Setting) -> tuple[str, str] | None:
    """A house rule is listed only where it is played."""
    value = option.values[setting]
    if value.format < option.format:
        return None
    return _(option.label), _(value.label) if value.label else _yes_or_no(bool(setting))


def _yes_or_no(value: bool) -> str:
    return _("Yes") if value else _("No")


def option_names(rules: Rules, beside: Rules = _PLAINEST) -> list[str]:
    """A clause for each option that is not as it is in `beside`."""
    values = ((rules.value_of(option), beside.value_of(option)) for option in OPTIONS.values())
    return [_(value.clause) for value, other in values if value != other]


def differences(table: TableRules | SavedRules) -> str:
    """How it differs from the usual game: a sentence for its rules, and one for its customs."""
    return _differences(table.rules, table.is_anticlockwise, avoids_bhaabi(table))


@remembered
def _differences(rules: Rules, is_anticlockwise: bool, says_loser: bool) -> str:
    groups = (option_names(rules, USUAL_RULES), _custom_clauses(is_anticlockwise, says_loser))
    return " ".join(
        str(wording) % {"rules": joined(clauses)}
        for wording, clauses in zip(DIFFERENCES, filter(None, groups), strict=False)
    )


def custom_names(table: Customs) -> list[str]:
    return _custom_clauses(table.is_anticlockwise, avoids_bhaabi(table))


def _custom_clauses(is_anticlockwise: bool, says_loser: bool) -> list[str]:
    direction = [_("play goes anticlockwise")] * is_anticlockwise
    return direction + [_("the last player left is called the loser")] * says_loser


def joined(clauses: list[str]) -> str:
    *first, last = clauses
    return str(AND_THE_LAST) % {"first": listed(first), "last": last} if first else last


def every_rule(saved: SavedRules) -> list[str]:
    """A sentence for each option that has an effect, and each custom."""
    rules = saved.rules
    clauses = [_(rules.value_of(o).clause) for o in OPTIONS.values() if not rules.is_idle(o)]
    clauses += [_("play goes clockwise")] * (not saved.is_anticlockwise) + custom_names(saved)
    return [_("%(clause)s.") % {"clause": capfirst(clause)} for clause in clauses]
