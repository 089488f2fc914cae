from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import reset_links
from accounts.addresses import ownership
from accounts.models import User


class AddressForm(forms.Form):
    def __init__(self, data: Any, label: Any, *, unlike: str = "") -> None:
        super().__init__(data)
        self.unlike = unlike.lower()
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        self.fields["email"] = EmailField(label=label, max_length=254, widget=widget)

    def clean_email(self) -> str:
        email: str = get_adapter().clean_email(self.cleaned_data["email"])
        if email == self.unlike:
            raise forms.ValidationError(_("That is already your address."))
        return email


class _ResetTokens(allauth_forms.EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    # With Django's salt, links once went to unconfirmed addresses and into logs. Those are void.
    key_salt = "getaway.password-reset"

    def check_token(self, user: User, token: str) -> bool:
        return super().check_token(user, token) or bool(reset_links.with_token(user, token))


class ResetLinkForm(allauth_forms.UserTokenForm):  # type: ignore[misc]
    token_generator = _ResetTokens()


class ResetForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    """Every address is sent one mail, so that the page cannot tell which have accounts."""

    def clean_email(self) -> str:
        email: str = super().clean_email()
        self.users: list[User] = [u for u in self.users if ownership.may_be_written_to(u, email)]
        return email

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        email: str = super().save(request, token_generator=ResetLinkForm.token_generator)
        request.session["reset_email"] = email
        return email
