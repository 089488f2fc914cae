"""A link that resets a password, from an admin's hand, for a site that sends no mail.

Whoever holds it could sit in that person's seat. So it is neither made nor used while they hold
cards, and allauth still asks for their second factor.
"""

from datetime import timedelta
from typing import Any

from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import ResetLink, User

_TOLD_FOR = timedelta(days=30)


class _Tokens(EmailAwarePasswordResetTokenGenerator):  # type: ignore[misc]
    def __init__(self, link: ResetLink) -> None:
        super().__init__()
        self.key_salt = f"getaway.reset-link.{link.pk}"


def are_offered() -> bool:
    return not settings.EMAIL_HOST


def is_in_a_game(user: User) -> bool:
    return user.seats.filter(game__finished_at=None).exists()


def open_for(user: User) -> QuerySet[ResetLink]:
    since = timezone.now() - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return user.reset_links.filter(used_at=None, is_void=False, given_at__gt=since)


def make(user: User, admin: User, reason: str) -> str:
    """Returns its path, which is stored nowhere."""
    cancel(user)
    link = user.reset_links.create(admin_name=admin.name, reason=reason)
    token = _Tokens(link).make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), token])


def cancel(user: User) -> None:
    open_for(user).update(is_void=True)


def with_token(user: User, token: str) -> ResetLink | None:
    return next((link for link in open_for(user) if _Tokens(link).check_token(user, token)), None)


def spend(link: ResetLink) -> None:
    ResetLink.objects.filter(pk=link.pk).update(used_at=timezone.now())


def tell_again(user: User, **kwargs: Any) -> None:
    """At each sign-in for a while. Whoever used a link could have read its notice first."""
    if user.reset_links.filter(used_at__gt=timezone.now() - _TOLD_FOR).exists():
        User.objects.filter(pk=user.pk).update(has_news=True)
