from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.lookalikes import lookalike_key
from accounts.models import Sanction, SanctionKind, Switches, User
from accounts.names import name_key, tidy
from accounts.posing import check_name
from accounts.suspension import digest_of


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Matches names in any letter case of any script, which allauth leaves to the database."""

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = tidy(username)
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.filter(username_key=name_key(username)).exists():
            raise self.validation_error("username_taken")
        # The first admin may well be called Admin.
        match = getattr(self.request, "resolver_match", None)
        check_name(username, for_staff=match is not None and match.url_name == "first_admin")
        return username

    def clean_email(self, email: str) -> str:
        suspensions = Sanction.objects.in_force(SanctionKind.SUSPENSION)
        if suspensions.filter(email_digest=digest_of(email), user__is_active=False).exists():
            raise ValidationError(_("That address cannot be used here."))
        return email

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        # With no mail server, the email goes only to the operator's terminal.
        is_about_mail = "account/messages/email_confirmation_sent.txt" in args[:1]
        if settings.EMAIL_HOST or not is_about_mail:
            super().add_message(request, level, *args, **kwargs)

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return Switches.current().registration_open

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if typed := credentials.get("username"):
            stored = User.objects.filter(username_key=name_key(typed)).first()
            stored = stored or _renamed_from(typed)
            credentials["username"] = stored.username if stored else typed
        return super().authenticate(request, **credentials)


def _renamed_from(name: str) -> User | None:
    """Someone who was renamed while away knows only their old name."""
    renames = Sanction.objects.filter(kind=SanctionKind.RENAME, former_key=lookalike_key(name))
    rename = renames.filter(user__is_guest=False).first()
    return rename.user if rename else None
