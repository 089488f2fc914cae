from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, name_key, tidy, validate_name
from accounts.posing import check_name
from accounts.preferences import PREFERENCE_FIELDS
from accounts.stale_forms import StaleFormMixin
from accounts.word_filter import validate_decent


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class DecentField(TidyField):
    default_validators = [validate_decent]


class ParagraphsField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs["widget"] = forms.Textarea({"rows": 3, "dir": "auto"})
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        return "\n".join(map(tidy, (super().to_python(value) or "").splitlines()))


class DecentParagraphsField(ParagraphsField):
    default_validators = [validate_decent]


class NicknameField(TidyField):
    def __init__(self, holder: User | None = None) -> None:
        self.holder = holder
        super().__init__(
            label=_("Your nickname"),
            max_length=MAX_NAME_LENGTH,
            validators=[validate_name],
            widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
        )

    def clean(self, value: Any) -> str:
        name: str = super().clean(value)
        if not (self.holder and name == self.holder.name):
            check_name(name)
        return name


class DeletionForm(forms.Form):
    """Asks for the password, or for the name where there is none, so that it is never a slip."""

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.has_usable_password():
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["proof"] = forms.CharField(
                label=_("Your password"), widget=widget, strip=False
            )
        else:
            self.fields["proof"] = forms.CharField(label=_("Type your name to confirm"))

    def clean_proof(self) -> None:
        user, proof = self.user, self.cleaned_data["proof"]
        if user.has_usable_password() and not user.check_password(proof):
            raise forms.ValidationError(_("That is not your password."))
        if not user.has_usable_password() and name_key(proof) != name_key(user.name):
            raise forms.ValidationError(
                _("Your name here is %(name)s."), params={"name": user.name}
            )
        if user.is_superuser and User.objects.filter(is_superuser=True).count() == 1:
            raise forms.ValidationError(_("You are the only admin. Make another one first."))


class TablePreferencesForm(forms.ModelForm[User]):
    """The preferences that are switched at the table."""

    class Meta:
        model = User
        fields = ["hand_layout", "hand_sort", "bot_pace"]


class PreferencesForm(StaleFormMixin, forms.ModelForm[User]):
    class Meta:
        model = User
        fields = PREFERENCE_FIELDS
        widgets = {
            "speech_speed": forms.NumberInput({"type": "range", "step": 10, "max": 300}),
            "volume": forms.NumberInput({"type": "range", "step": 10, "max": 100}),
            "voice": forms.Select,
        } | {
            name: forms.RadioSelect
            for name in PREFERENCE_FIELDS
            if getattr(User._meta.get_field(name), "choices", None)
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["speech_speed"].widget.attrs["min"] = 50
        # A screen reader says each language's name in that language.
        self.fields["language"].widget.choices = [
            (code, format_html('<bdi lang="{}">{}</bdi>', code, name) if code else name)
            for code, name in self.fields["language"].widget.choices
        ]
        # The browser adds the device's other voices.
        chosen = [(self.instance.voice,) * 2] if self.instance.voice else []
        self.fields["voice"].widget.choices = [("", _("The device’s own")), *chosen]
        if self.instance.is_guest:
            self.fields["nickname"] = NicknameField(self.instance)
            self.initial["nickname"] = self.instance.nickname
