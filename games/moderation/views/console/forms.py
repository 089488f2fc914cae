from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts import word_filter
from accounts.forms import ParagraphsField, TidyField
from accounts.models import SanctionKind, Switches
from accounts.models.sanction import MAX_REASON_LENGTH
from accounts.models.user import Role
from accounts.stale_forms import StaleFormMixin

_HOURS = {
    1: _("1 hour"),
    24: _("1 day"),
    7 * 24: _("1 week"),
    30 * 24: _("30 days"),
    0: _("For good"),
}


def _reason(label: Any) -> TidyField:
    widget = forms.TextInput({"dir": "auto", "list": "reasons", "autocomplete": "off"})
    return TidyField(label=label, max_length=MAX_REASON_LENGTH, widget=widget)


class ReasonForm(forms.Form):
    reason = _reason(_("Reason"))


class ResetLinkForm(forms.Form):
    reason = TidyField(
        label=_("Reason, which they will see"),
        max_length=MAX_REASON_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )


class SanctionForm(forms.Form):
    kind = forms.ChoiceField(label=_("Sanction"), choices=SanctionKind, widget=forms.RadioSelect)
    hours = forms.TypedChoiceField(
        label=_("For how long"), choices=_HOURS, coerce=int, initial=24, widget=forms.RadioSelect
    )
    reason = _reason(_("Reason, which they will see"))

    @property
    def length(self) -> timedelta | None:
        return timedelta(hours=self.cleaned_data["hours"]) or None


class DecisionForm(SanctionForm):
    kind = forms.ChoiceField(
        label=_("Decision"),
        choices=[("none", _("No action")), *SanctionKind.choices],
        widget=forms.RadioSelect,
    )
    reason = _reason(_("Reason, which they see if sanctioned"))


class RoleForm(StaleFormMixin, forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role, widget=forms.RadioSelect)
    reason = _reason(_("Reason"))


class NoticeForm(StaleFormMixin, forms.Form):
    notice = TidyField(label=_("Notice"), max_length=200, required=False)


class RoomNameForm(forms.Form):
    name = TidyField(label=_("Room name"), max_length=40)


class SwitchesForm(StaleFormMixin, forms.ModelForm[Switches]):
    reason = _reason(_("Reason, for the log"))

    class Meta:
        model = Switches
        fields = [
            *("name", "contact", "banner"),
            *("registration_open", "guests_allowed", "new_games_allowed"),
        ]
        field_classes = dict.fromkeys(["name", "contact", "banner"], TidyField)
        widgets = {name: forms.TextInput({"dir": "auto"}) for name in ("name", "contact", "banner")}
        help_texts = {
            "name": _("At the top of every page, and in mail. If it is empty, that is Getaway."),
            "contact": _("An email address, a web address or a phone number. Anyone can see it."),
            "banner": _("Shown at the top of every page, until you empty it."),
            "guests_allowed": _(
                "Off: guests can finish their games, and cannot chat or enter a room."
            ),
            "new_games_allowed": _(
                "Turn it off before an upgrade. Games under way go on, and tournaments wait."
            ),
        }


class AdditionsForm(StaleFormMixin, forms.Form):
    LONGEST = 10_000

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for code, name in settings.LANGUAGES:
            label = format_html('<bdi lang="{}">{}</bdi>', code, name)
            field = ParagraphsField(label=label, max_length=self.LONGEST, required=False)
            field.widget.attrs |= {"rows": 6, "lang": code}
            self.fields[code] = field


class WordsForm(StaleFormMixin, forms.ModelForm[Switches]):
    reason = _reason(_("Reason, for the log"))

    class Meta:
        model = Switches
        fields = ["banned_words"]
        field_classes = {"banned_words": ParagraphsField}
        help_texts = {
            "banned_words": _(
                "A word or phrase to a line, in any script, up to 20,000 characters in all. It "
                "matches whole words; put * at either end to match part of one. Case, accents, "
                "look-alike letters and digits for letters are seen through."
            )
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["banned_words"].widget.attrs["rows"] = 12
        self.fields["banned_words"].validators.append(word_filter.validate_list)

    def merge(self, name: str, shown: str, typed: str, present: Any) -> str:
        """Each one's added and removed lines."""
        before, mine, theirs = (text.splitlines() for text in (shown, typed, present))
        added, removed = set(theirs) - set(before) - set(mine), set(before) - set(theirs)
        kept = [line for line in mine if line not in removed]
        return "\n".join(kept + [line for line in theirs if line in added])
