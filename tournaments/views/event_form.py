from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField, DecentParagraphsField
from accounts.models import User
from games.door import TableRulesForm
from tournaments.events.control import CHANGEABLE_AFTER_THE_START
from tournaments.models import Event, Format, Status, Venue

_FURTHEST = timedelta(days=2 * 365)
# Each section's title and fields.
_SECTIONS = [
    ("", "name about venue starts_at time_zone starts_itself"),
    (
        _("Format"),
        (
            "format round_count cut advancing is_duplicate table_size games_per_round scoring "
            "seeding break_seconds"
        ),
    ),
    (_("Entries"), "capacity needs_check_in members_only grace_minutes"),
    (
        _("Rules at the table"),
        " ".join([*TableRulesForm.names, *TableRulesForm.clock_names, "show_counts"]),
    ),
]
_RADIOS = (
    "venue format advancing table_size scoring seeding break_seconds grace_minutes "
    "turn_seconds reserve_seconds on_timeout"
)


@cache
def _zones() -> list[tuple[str, str]]:
    names = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(names)]]


class ClockTimeField(forms.DateTimeField):
    """A reading of a clock, whose zone is another field's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        return moment and moment.replace(tzinfo=None)


class EventForm(TableRulesForm[Event]):
    first_clock = {"reserve_seconds": 30}

    starts_at = ClockTimeField(label=_("Starts"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zones,
        help_text=_("Everyone sees the time in their own zone."),
    )

    class Meta:
        model = Event
        fields = [name for _title, names in _SECTIONS for name in names.split()]
        field_classes = {"name": DecentField, "about": DecentParagraphsField}
        widgets = {
            "name": forms.TextInput({"dir": "auto"}),
            "cut": forms.NumberInput({"placeholder": _("none")}),
        } | dict.fromkeys(_RADIOS.split(), forms.RadioSelect)
        help_texts = {
            "format": _(
                "League: meet as many people as possible. Swiss: sit with those near you in the "
                "standings. Knockout: the best go through to a final table."
            ),
            "round_count": _("1 to 30."),
            "cut": _("Leave it empty for no knockout."),
            "is_duplicate": _(
                "Every table gets the same deals, and you are scored against those who held your "
                "cards. It is played online and needs equal tables, so bots fill any empty seats."
            ),
            "table_size": _(
                "Everyone always has a seat, so some tables may be a little larger or smaller."
            ),
            "games_per_round": _("1 to 10."),
            "scoring": _(
                "Points by place rewards getting away early, even at some risk of losing. Fewest "
                "losses rewards only not being the last one left, as ratings do, but ties "
                "more often."
            ),
            "seeding": _("Seeds in an uploaded list come first."),
            "capacity": _("3 to 1,000. Later entries join a waiting list."),
            "needs_check_in": _("It opens an hour before. Whoever has not checked in is left out."),
            "grace_minutes": _("After that they forfeit, and are withdrawn."),
        }

    def __init__(self, *args: Any, reader: User, **kwargs: Any) -> None:
        super().__init__(*args, reader=reader, **kwargs)
        if self.instance.pk:
            self.initial["starts_at"] = self.instance.local_start.replace(tzinfo=None, second=0)
        self._is_too_late = False
        if self.instance.status != Status.OPEN:
            fixed = {"round_count", "cut"} if self.instance.format == Format.KNOCKOUT else set()
            fixed |= set() if self.instance.is_online else {*self.clock_names, "grace_minutes"}
            kept = [name for name in CHANGEABLE_AFTER_THE_START if name not in fixed]
            self._is_too_late = any(self.is_edited(n) for n in self.fields if n not in kept)
            self.fields = {name: self.fields[name] for name in kept}

    def sections(self) -> list[tuple[object, list[forms.BoundField]]]:
        each = [
            (title, [self[n] for n in names.split() if n in self.fields])
            for title, names in _SECTIONS
        ]
        return [(title, fields) for title, fields in each if fields]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if self._is_too_late:
            self.add_error(
                None,
                _("The event has started since you opened this. Only what is below can change."),
            )
        if values.get("format") == Format.KNOCKOUT:
            values |= {"cut": None, "is_duplicate": False}
        if values.get("is_duplicate") and values.get("venue") == Venue.CARDS:
            self.add_error("is_duplicate", _("Duplicate is played online, where the site deals."))
        if (reading := values.pop("starts_at", None)) and "time_zone" in values:
            try:
                values["starts_at"] = _moment(reading, ZoneInfo(values["time_zone"]))
            except forms.ValidationError as error:
                self.add_error("starts_at", error)
        if (
            values.get("starts_itself")
            and values.get("starts_at", timezone.now() + _FURTHEST) < timezone.now()
        ):
            self.add_error(
                "starts_at", _("That time has passed, so the event cannot start by itself.")
            )
        return values

    def changes_to(self, event: Event) -> dict[str, object]:
        values = self.values_to_store()
        return {name: value for name, value in values.items() if value != getattr(event, name)}


def _moment(reading: datetime, zone: ZoneInfo) -> datetime:
    if abs(reading.replace(tzinfo=UTC) - timezone.now()) > _FURTHEST:
        raise forms.ValidationError(gettext("Choose a date within two years of today."))
    before, after = (reading.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if before > after:
        raise forms.ValidationError(
            gettext("The clocks go forward then, and skip that time. Choose another.")
        )
    if before < after:
        raise forms.ValidationError(
            gettext("The clocks go back then, so that time comes twice. Choose another.")
        )
    return before
