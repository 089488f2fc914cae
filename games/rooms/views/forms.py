from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField, NicknameField
from accounts.models import User
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.house_rules.forms import RulesForm, TableRulesForm
from games.models import Room
from games.models.room import CASUAL_CLOCK, LOBBY_TURN_SECONDS, TIMER_CHOICES
from games.rooms.hosting import CHANGEABLE_DURING_A_GAME

_AUTOMATIC = "auto"


class NicknameForm(forms.Form):
    def __init__(self, *args: Any, guest: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["nickname"] = NicknameField(guest)


class RoomForm(TableRulesForm[Room]):
    template_name = "house_rules/whole_form.html"
    first_clock = CASUAL_CLOCK

    name = DecentField(
        label=_("Room name"),
        max_length=Room._meta.get_field("name").max_length,
        required=False,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    seats = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(seats, seats) for seats in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        initial=Room._meta.get_field("seats").default,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Room
        fields = [
            "name",
            "is_public",
            "seats",
            *RulesForm.names,
            *TableRulesForm.clock_names,
            "show_counts",
            "allow_spectators",
            "chat",
            "accounts_only",
        ]
        widgets = dict.fromkeys([*TableRulesForm.clock_names, "chat"], forms.RadioSelect)
        help_texts = {
            "is_public": _("Otherwise it is private: only people with the link or code can join."),
        }

    def __init__(
        self,
        *args: Any,
        reader: User | None,
        during_game: bool = False,
        withheld: Iterable[str] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, reader=reader, **kwargs)
        self.stored = dict(self.initial)
        if self.instance.has_default_name:
            self.initial["name"] = ""
            self.fields["name"].widget.attrs["placeholder"] = self.instance.title
        if self.instance.pk is None:
            self._offer_automatic_timer()
            self._offer_not_to_keep(reader)
        if during_game:
            self.fields = {name: self.fields[name] for name in CHANGEABLE_DURING_A_GAME}
        if reader is None or reader.is_guest:
            del self.fields["accounts_only"]
        if self.instance.kind.is_for_members:
            del self.fields["is_public"]
        for name in withheld:
            self.fields.pop(name, None)

    def _offer_not_to_keep(self, reader: User | None) -> None:
        if reader and not reader.is_guest and self.instance.kind.may_be_kept:
            self.fields["is_passing"] = forms.BooleanField(
                label=_("Close it when everyone has left"),
                required=False,
                help_text=_("Otherwise it is kept, with its link, its people and their record."),
            )
            self.order_fields(["name", "is_public", "is_passing"])

    def clean_is_passing(self) -> bool:
        self.instance.is_kept = not self.cleaned_data["is_passing"]
        return not self.instance.is_kept

    def _offer_automatic_timer(self) -> None:
        """The right timer depends on a box further up, and this needs no script to follow it."""
        self.initial["turn_seconds"] = _AUTOMATIC
        self.fields["turn_seconds"] = forms.ChoiceField(
            label=self.fields["turn_seconds"].label,
            choices=[(_AUTOMATIC, _("Automatic")), *TIMER_CHOICES.items()],
            widget=forms.RadioSelect,
            help_text=_("Automatic is no timer in a private room, and 30 s in the lobby."),
        )

    def clean_turn_seconds(self) -> int:
        if (chosen := self.cleaned_data["turn_seconds"]) != _AUTOMATIC:
            return int(chosen)
        return LOBBY_TURN_SECONDS if self.cleaned_data.get("is_public") else 0

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] or self.instance.name
        return name

    def values_to_store(self) -> dict[str, Any]:
        """With its box left empty, a room keeps its name."""
        values = super().values_to_store()
        if "name" in self.fields and not self.fields["name"].to_python(self["name"].data):
            del values["name"]
        return values
