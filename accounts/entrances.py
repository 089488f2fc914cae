"""The forms by which someone signs up or signs in."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.socialaccount import forms as social_forms
from django import forms
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts.addresses import confirming, ownership, sign_ups
from accounts.addresses.stage import held_sign_in
from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, name_key, tidy
from accounts.sessions import lifetimes


def _offer_to_remember(form: forms.Form) -> None:
    form.fields["remember"] = lifetimes.remember_field()
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)


class _NewAccountForm(allauth_forms.BaseSignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _(
            "Other players see it. Up to %(limit)d characters, in any script."
        ) % {"limit": MAX_NAME_LENGTH}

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
        """Where addresses are confirmed, only the mail tells that one has an account."""
        if not ownership.must_be_confirmed() and ownership.holder_of(value):
            raise get_adapter().validation_error("email_taken")
        return value


class SignupForm(_NewAccountForm, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        _offer_to_remember(self)

    def signup(self, request: HttpRequest, user: User) -> None:
        lifetimes.note_choice(request, remember=self.cleaned_data["remember"])


class GoogleSignupForm(_NewAccountForm, social_forms.SignupForm):  # type: ignore[misc]
    pass


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email")
        _offer_to_remember(self)

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        lifetimes.note_choice(request, remember=self.cleaned_data["remember"])
        response: HttpResponse = super().login(request, redirect_url)
        return response


class NewPasswordForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """Choosing a new password by a link signs in, too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _offer_to_remember(self)

    def save(self) -> None:
        super().save()
        confirming.cancel_change(self.user)
        # Or a browser that is signed in already would be given a new session, without the choice.
        update_session_auth_hash(context.request, self.user)
        lifetimes.note_choice(context.request, remember=self.cleaned_data["remember"])
