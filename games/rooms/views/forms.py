from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField, NicknameField
from accounts.models import User
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.house_rules.forms import RulesForm
from games.models import Room
from games.rooms.hosting import CHANGEABLE_DURING_A_GAME


class NicknameForm(forms.Form):
    def __init__(self, *args: Any, guest: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["nickname"] = NicknameField(guest)


class RoomForm(RulesForm[Room]):
    template_name = "house_rules/whole_form.html"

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
            "turn_seconds",
            "on_timeout",
            "show_counts",
            "allow_spectators",
            "chat",
            "accounts_only",
        ]
        widgets = dict.fromkeys(["turn_seconds", "on_timeout", "chat"], forms.RadioSelect)
        help_texts = {
            "is_public": _("Otherwise it is private: only people with the link or code can join."),
        }

    def __init__(
        self, *args: Any, reader: User | None, during_game: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, reader=reader, **kwargs)
        if during_game:
            self.fields = {name: self.fields[name] for name in CHANGEABLE_DURING_A_GAME}
        if reader is None or reader.is_guest:
            del self.fields["accounts_only"]
        if self.instance.kind.is_for_members:
            del self.fields["is_public"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] or self.instance.name
        return name
