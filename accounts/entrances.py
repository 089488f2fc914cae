"""The forms by which someone signs up or signs in."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.socialaccount import forms as social_forms
from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.addresses import ownership, sign_ups
from accounts.addresses.stage import held_sign_in
from accounts.forms import TidyField
from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, name_key, tidy
from accounts.passwords import PASSWORD_ADVICE
from accounts.sessions import lifetimes


class _NewAccountForm(allauth_forms.BaseSignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        help_text = _("Other players see it. Up to %(limit)d characters, in any script.")
        self.fields["username"] = TidyField(
            label=_("Name"),
            max_length=MAX_NAME_LENGTH,
            help_text=help_text % {"limit": MAX_NAME_LENGTH},
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
        )
        if ownership.is_never_written_to():
            self.fields["email"].help_text = _("This site sends no mail.")

    def full_clean(self) -> None:
        """An unfinished sign-up makes way for this one, unless this one is refused."""
        if not self.is_bound:
            super().full_clean()
            return
        with transaction.atomic():
            sign_ups.discard(self._superseded())
            super().full_clean()
            transaction.set_rollback(bool(self.errors))

    def _superseded(self) -> Q:
        """One of this name that has lapsed, or that the same person is now making again."""
        name, email = (self.data.get(key, "")[:300] for key in ("username", "email"))
        way = sign_ups.lapsed() | Q(email=tidy(email).lower())
        if held := held_sign_in(context.request):
            way |= Q(pk=held.login.user.pk)
        return Q(username_key=name_key(name)) & way

    def validate_unique_email(self, value: str) -> str:
        """Only a site at home tells a visitor that an address has an account."""
        is_at_home = not (ownership.must_be_confirmed() or ownership.is_never_written_to())
        if is_at_home and ownership.holder_of(value):
            raise get_adapter().validation_error("email_taken")
        return value


class SignupForm(_NewAccountForm, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["remember"] = lifetimes.remember_field()

    def signup(self, request: HttpRequest, user: User) -> None:
        lifetimes.note_choice(request, remember=self.cleaned_data["remember"])


class GoogleSignupForm(_NewAccountForm, social_forms.SignupForm):  # type: ignore[misc]
    def validate_unique_email(self, value: str) -> str:
        """Google has shown that the mailbox is theirs, so they may be told of its account."""
        proved = {each.email.lower() for each in self.sociallogin.email_addresses if each.verified}
        if value in proved and ownership.confirmed_holders(value).exists():
            raise forms.ValidationError(
                _("That address has an account. Sign in with its password, then connect Google.")
            )
        return super().validate_unique_email(value)


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        attributes = {"autocomplete": "username", "autocapitalize": "none", "dir": "auto"}
        self.fields["login"] = TidyField(
            label=_("Name or email"), max_length=254, widget=forms.TextInput(attributes)
        )
        self.fields["remember"] = lifetimes.remember_field()

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        lifetimes.note_choice(request, remember=self.cleaned_data["remember"])
        response: HttpResponse = super().login(request, redirect_url)
        return response
