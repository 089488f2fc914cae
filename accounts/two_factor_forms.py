from typing import Any

from allauth.core import context
from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as totp_forms
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import TidyField
from accounts.spelling import plain_digits


class CodeField(TidyField):
    def __init__(self) -> None:
        attributes = {"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"}
        super().__init__(label=_("Code"), max_length=30, widget=forms.TextInput(attributes))

    def to_python(self, value: Any) -> str:
        return plain_digits(super().to_python(value))


class ActivationForm(totp_forms.ActivateTOTPForm):  # type: ignore[misc]
    code = CodeField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # A phone reloads the page on its way back from the app, which by then has this secret.
        shown = context.request.session.get(SECRET_SESSION_KEY)
        super().__init__(*args, **kwargs)
        if shown:
            self.secret = context.request.session[SECRET_SESSION_KEY] = shown


class SignInCodeForm(base_forms.AuthenticateForm):  # type: ignore[misc]
    code = CodeField()


class ConfirmationCodeForm(base_forms.ReauthenticateForm):  # type: ignore[misc]
    code = CodeField()
