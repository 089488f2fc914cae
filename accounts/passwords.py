"""allauth's forms for choosing a password, in the site's words."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from django import forms
from django.contrib.auth import update_session_auth_hash
from django.utils.translation import gettext_lazy as _

from accounts import reset_links
from accounts.addresses import confirming
from accounts.sessions import lifetimes

PASSWORD_ADVICE = _("At least 8 characters, and not a common one.")


class _Reworded(forms.BaseForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_ADVICE
        self.fields["password2"].label = _("The same again")


class SetPasswordForm(_Reworded, allauth_forms.SetPasswordForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(_Reworded, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Your password")


class NewPasswordForm(_Reworded, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """Choosing a new password by a link signs in, too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["remember"] = lifetimes.remember_field()
        # A link that no longer works has no user.
        self.admins_link = self.user and reset_links.with_token(self.user, self.temp_key)

    def clean(self) -> Any:
        if self.admins_link and reset_links.is_in_a_game(self.user):
            raise forms.ValidationError(
                _("This account is in a game. The link will work once that has ended.")
            )
        return super().clean()

    def save(self) -> None:
        if self.admins_link:
            reset_links.spend(self.admins_link)
        super().save()
        confirming.cancel_change(self.user)
        # Or a browser that is signed in already would be given a new session, without the choice.
        update_session_auth_hash(context.request, self.user)
        lifetimes.note_choice(context.request, remember=self.cleaned_data["remember"])
