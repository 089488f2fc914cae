from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import DecentField, DecentParagraphsField
from accounts.stale_forms import StaleFormMixin
from tournaments.events.results import MAX_PENALTY
from tournaments.models import Club
from tournaments.models.club import MAX_TEXT_LENGTH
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
