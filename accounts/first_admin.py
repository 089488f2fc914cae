"""The one-time link that makes a new site's first admin."""

import secrets
from datetime import timedelta

from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import StaffAction, StaffDeed, User

LINK_LIFETIME = timedelta(hours=24)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin", sep=".")


def _site_has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def invitation_path() -> str | None:
    if _site_has_admin():
        return None
    return reverse("first_admin", args=[_signer().sign(secrets.token_urlsafe(6))])


def is_valid(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return not _site_has_admin()


def promote(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    StaffAction.record(
        user, StaffDeed.ROLE, _("Used the first admin’s link."), user, detail=str(user.role.label)
    )
