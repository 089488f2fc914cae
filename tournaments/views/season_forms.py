"""The forms for a season, its final and a weekly series."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import formats, timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField
from accounts.stale_forms import StaleFormMixin
from games.engine.rules import MIN_PLAYERS
from tournaments.clubs.season_final import MAX_FINALISTS, Cut
from tournaments.clubs.series import MAX_WEEKS
from tournaments.models import Event, Format, Season, Venue
from tournaments.models.season import SCHEME_CHOICES, SCHEME_MEANINGS
from tournaments.views.event_form import ClockTimeField, EventForm, moment_of

_LONGEST = timedelta(days=2 * 366)
_YEARS = range(2000, 2101)


class SeasonForm(StaleFormMixin, forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "scheme", "best"]
        field_classes = {"name": DecentField}
        widgets = {
            "name": forms.TextInput({"dir": "auto"}),
            "scheme": forms.RadioSelect,
        } | dict.fromkeys(("first_day", "last_day"), forms.DateInput({"type": "date"}, "%Y-%m-%d"))
        help_texts = {
            "last_day": _(
                "Events between these days count, and you can put any event in or leave it out. "
                "A season lasts up to two years."
            ),
            "best": _(
                "Only each player’s best evenings count, up to this many: 1 to 100. "
                "Leave it empty to count them all."
            ),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        meanings = ((SCHEME_CHOICES[scheme], text) for scheme, text in SCHEME_MEANINGS.items())
        self.fields["scheme"].help_text = format_html_join("", "<p><b>{}:</b> {}</p>", meanings)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        for name in ("first_day", "last_day"):
            if name in values and values[name].year not in _YEARS:
                self.add_error(name, _("Choose a year from 2000 to 2100."))
        if (first := values.get("first_day")) and (last := values.get("last_day")):
            if last < first:
                self.add_error("last_day", _("The last day cannot be before the first."))
            elif last - first > _LONGEST:
                self.add_error("last_day", _("A season lasts up to two years."))
        return values


class StartForm(forms.Form):
    """A start for an event like this one, on its own zone's clock."""

    starts_at = ClockTimeField(label=_("Starts"))

    def __init__(self, *args: Any, like: Event, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.like = like
        self.fields["starts_at"].help_text = f"{gettext('Time zone')}: {like.time_zone}"

    def clean_starts_at(self) -> datetime:
        return moment_of(self.cleaned_data["starts_at"], ZoneInfo(self.like.time_zone))


class MoveForm(StartForm):
    was = forms.IntegerField()

    def clean_starts_at(self) -> datetime:
        moment = super().clean_starts_at()
        if self.like.starts_itself and moment < timezone.now():
            raise forms.ValidationError(
                _("That time has passed, so the event cannot start by itself.")
            )
        return moment


class FinalForm(StartForm):
    name = DecentField(
        label=_("Event name"), max_length=60, widget=forms.TextInput({"dir": "auto"})
    )
    places = forms.IntegerField(
        label=_("Players in the final"),
        min_value=MIN_PLAYERS,
        max_value=MAX_FINALISTS,
        help_text=_("3 to 100, from the top of the table."),
    )
    venue = forms.ChoiceField(
        label=Event._meta.get_field("venue").verbose_name, choices=Venue, widget=forms.RadioSelect
    )
    format = forms.ChoiceField(label=_("Format"), choices=Format, widget=forms.RadioSelect)

    field_order = ["places", "name", "starts_at"]

    def ask_about(self, cut: Cut) -> None:
        """Adds the question of who is to have the last places."""
        self.fields["chosen"] = forms.MultipleChoiceField(
            label=_("Who of those tied plays?"),
            choices=[(row.player.pk, row.player.name) for row in cut.tied],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(["chosen"])


class SeriesForm(EventForm):
    weeks = forms.IntegerField(
        label=_("Weeks"),
        min_value=2,
        max_value=MAX_WEEKS,
        initial=10,
        help_text=_(
            "2 to 52. Each is on the same weekday at the same time of day, even if the clocks "
            "change. You can skip or move any date afterwards."
        ),
    )

    def sections(self) -> list[tuple[object, list[forms.BoundField]]]:
        (title, first), *rest = super().sections()
        after = [field.name for field in first].index("starts_at") + 1
        return [(title, [*first[:after], self["weeks"], *first[after:]]), *rest]

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if {"starts_at", "weeks"} <= values.keys():
            zone = ZoneInfo(values["time_zone"])
            first = values["starts_at"].astimezone(zone).replace(tzinfo=None)
            for reading in (first + timedelta(weeks=week) for week in range(1, values["weeks"])):
                try:
                    moment_of(reading, zone)
                except forms.ValidationError as error:
                    day = formats.date_format(reading, "j M Y")
                    self.add_error("weeks", f"{day}: {error.messages[0]}")
                    break
        return values
