"""A sign-up that is never confirmed gives its name back."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.addresses import ownership
from accounts.models import User

# As long as its latest link works.
NAME_KEPT_FOR = timedelta(days=3)


def unfinished() -> QuerySet[User]:
    """They have never signed in, so they have played nothing, and nothing is lost with them."""
    if not ownership.must_be_confirmed():
        return User.objects.none()
    began = User.objects.filter(last_login=None, is_active=True, emailaddress__isnull=False)
    untouched = began.filter(is_staff=False, is_moderator=False, memberships=None, sanctions=None)
    return ownership.with_no_confirmed_address(untouched)


def keep_for_a_new_link(user: User) -> None:
    User.objects.filter(pk__in=unfinished().filter(pk=user.pk)).update(date_joined=timezone.now())


def lapses_at(user: User) -> datetime | None:
    return user.date_joined + NAME_KEPT_FOR if unfinished().filter(pk=user.pk).exists() else None


def lapsed() -> Q:
    return Q(date_joined__lt=timezone.now() - NAME_KEPT_FOR)


def discard(which: Q) -> None:
    User.objects.filter(pk__in=unfinished().filter(which).values("pk")).delete()
