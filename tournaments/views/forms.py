from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField, DecentParagraphsField
from accounts.stale_forms import StaleFormMixin
from tournaments.events.results import MAX_PENALTY
from tournaments.models import Club
from tournaments.models.club import MAX_TEXT_LENGTH
from tournaments.roster import MAX_FILE_BYTES, Entrant, RosterError, read_roster
from tournaments.roster.entrants import MAX_NAME_LENGTH


class ClubForm(StaleFormMixin, forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ["name", "about", "joining"]
        field_classes = {"name": DecentField, "about": DecentParagraphsField}
        widgets = {"name": forms.TextInput({"dir": "auto"}), "joining": forms.RadioSelect}
        help_texts = {
            "joining": _(
                "A club that is joined by link is not listed, and nor are its events and games. "
                "Those stay unlisted even if you change this later."
            )
        }


class AnnouncementForm(forms.Form):
    text = DecentParagraphsField(label=_("Announcement"), max_length=MAX_TEXT_LENGTH)


class NameForm(StaleFormMixin, forms.Form):
    name = DecentField(label=_("Name"), max_length=MAX_NAME_LENGTH)


class PenaltyForm(forms.Form):
    amount = forms.IntegerField(label=_("Penalty"), min_value=1, max_value=MAX_PENALTY, initial=1)
    reason = DecentField(label=_("Reason"), max_length=200, widget=forms.TextInput({"dir": "auto"}))


class RosterForm(forms.Form):
    pasted = forms.CharField(
        label=_("Paste names, one to a line"),
        required=False,
        strip=False,
        max_length=MAX_FILE_BYTES,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
    )
    file = forms.FileField(
        label=_("Or choose a CSV or xlsx file"),
        required=False,
        help_text=_(
            "Up to 1 MB and 1,000 people. Columns: name, and perhaps email, username and seed."
        ),
    )
    entrants: list[Entrant]

    def clean(self) -> dict[str, Any]:
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if not self.errors and bool(pasted.strip()) == bool(file):
            raise forms.ValidationError(_("Paste a list or choose a file: one of the two."))
        if not self.errors:
            try:
                self.entrants = read_roster(
                    file.read(MAX_FILE_BYTES + 1) if file else pasted.encode()
                )
            except RosterError as error:
                self.add_error("file" if file else "pasted", str(error))
        return self.cleaned_data
