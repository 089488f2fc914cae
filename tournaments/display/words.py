"""An event's settings, columns and results in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.door import custom_names, isolated, listed, option_names, preset_names
from tournaments.formats.scoring import Finish
from tournaments.formats.standings import Column
from tournaments.models import Entry, Event, Format


class Heading(NamedTuple):
    label: str
    meaning: str


def heading_of(column: Column) -> Heading:
    return {
        Column.DUPLICATE: Heading(
            _("Duplicate"),
            _(
                "Up to 10 a game, for the share of those who held your cards and did worse. A tie "
                "counts half."
            ),
        ),
        Column.POINTS: Heading(
            _("Points"),
            _(
                "10 for first and 0 for last, in even steps, so the average is 5 at any table. A "
                "missed game is 0."
            ),
        ),
        Column.LOSSES: Heading(
            _("Losses"),
            _(
                "Fewer is better. A loss is likelier at a smaller table, so it counts for less "
                "there, and for more at a larger one. A missed game counts as the round’s worst "
                "loss."
            ),
        ),
        Column.OPPONENTS: Heading(_("Opp."), _("Your opponents’ average points a game.")),
        Column.FIRSTS: Heading(_("Firsts"), _("Games in which you got away first.")),
        Column.LAST_GAME: Heading(_("Last game"), _("Your place in the table’s last game.")),
        Column.SEED: Heading(_("Seed"), _("Your number at the start. Lower is better.")),
    }[column]


def format_name(event: Event) -> str:
    if event.format == Format.KNOCKOUT:
        return event.get_format_display()
    name = ngettext(
        "%(format)s, %(count)d round", "%(format)s, %(count)d rounds", event.round_count
    )
    name %= {"format": event.get_format_display(), "count": event.round_count}
    if event.is_duplicate:
        name = _("%(format)s, duplicate") % {"format": name}
    if event.cut:
        name = _("%(format)s, then a knockout for the top %(cut)d") % {
            "format": name,
            "cut": event.cut,
        }
    return name


def facts_of(event: Event, reader: User | None) -> list[tuple[str, str]]:
    def setting(name: str) -> tuple[str, str]:
        display = getattr(event, f"get_{name}_display", None)
        return setting_name(name), str(display() if display else getattr(event, name))

    names = [
        "venue",
        "table_size",
        "games_per_round",
        "scoring",
        "seeding",
        "capacity",
        "break_seconds",
    ]
    names += ["advancing"] * event.has_knockout
    if event.is_online:
        names += ["grace_minutes", "turn_seconds"]
        names += ["reserve_seconds", "on_timeout"] if event.turn_seconds else []
    preset = preset_names(reader, event)[event.preset]
    rules = listed([preset, *option_names(event.rules), *custom_names(event)])
    return [(_("Format"), format_name(event)), (_("Rules"), rules), *map(setting, names)]


def setting_name(name: str) -> str:
    return next(str(field.verbose_name) for field in Event._meta.fields if field.name == name)


def name_in(entries: Mapping[int, Entry], entry_id: int | None) -> str:
    return entries[entry_id].shown_name if entry_id and entry_id in entries else _("Stand-in")


def result_in_words(finishes: Sequence[Finish], entries: Mapping[int, Entry]) -> str:
    return listed(result_in_lines(finishes, entries))


def result_in_lines(finishes: Sequence[Finish], entries: Mapping[int, Entry]) -> list[str]:
    def name(finish: Finish) -> str:
        return isolated(name_in(entries, finish.entrant))

    placed = sorted((f for f in finishes if f.place), key=lambda finish: finish.place or 0)
    if not placed:
        return [_("not played")]
    if len(placed) < len(finishes):
        return [_("%(name)s lost") % {"name": name(placed[-1])}]
    return [f"{ordinal(finish.place)}\u00a0{name(finish)}" for finish in placed]
