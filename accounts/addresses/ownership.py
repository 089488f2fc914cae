"""Which account an address stands for.

An account's own address is `User.email`. Any other is only a change that it has asked for.
"""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User


def must_be_confirmed() -> bool:
    """False with no mail server, where mail goes to the operator and no stranger can get it."""
    return bool(settings.ACCOUNT_EMAIL_VERIFICATION == "mandatory")


def is_never_written_to() -> bool:
    """On a public site with no mail server, an address is only another name to sign in by."""
    return bool(settings.IS_PUBLIC) and not must_be_confirmed()


def confirmed_holders(email: str) -> QuerySet[User]:
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
    return User.objects.filter(pk__in=confirmed.values("user"))


def holder_of(email: str) -> User | None:
    """For signing in. Several may have given it, so whoever has confirmed it comes first."""
    givers = User.objects.filter(email=email.lower()).order_by("pk") if email else ()
    return confirmed_holders(email).first() or next(iter(givers), None)


def may_be_written_to(user: User, email: str) -> bool:
    """Whether mail about the account, such as a reset link, is sure not to reach a stranger."""
    is_confirmed = confirmed_holders(email).filter(pk=user.pk).exists()
    return is_confirmed or (not must_be_confirmed() and email.lower() == user.email.lower())


def with_no_confirmed_address(users: QuerySet[User]) -> QuerySet[User]:
    return users.exclude(Exists(EmailAddress.objects.filter(user=OuterRef("pk"), verified=True)))


def unconfirmed_address(user: User) -> EmailAddress | None:
    """The one to confirm next: a change, if one was asked for, or else the account's own."""
    if user.email:
        EmailAddress.objects.get_or_create(user=user, email=user.email.lower())
    unconfirmed = EmailAddress.objects.filter(user=user, verified=False).order_by("-pk")
    return unconfirmed.exclude(email=user.email.lower()).first() or unconfirmed.first()
