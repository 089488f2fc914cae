from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.dispatch import Signal

from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS

# Sent with `user`. Each receiver returns a dict of what its app holds.
exporting = Signal()


def account_data(user: User) -> dict[str, Any]:
    """What is held about the account, less its password hash."""
    replies: list[Any] = exporting.send(User, user=user)
    from_apps = {key: rows for _receiver, data in replies for key, rows in data.items()}
    return {
        "name": user.name,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "sign_in_providers": list(
            SocialAccount.objects.filter(user=user).values("provider", "uid", "extra_data")
        ),
        "reset_links": list(user.reset_links.values("admin_name", "reason", "given_at", "used_at")),
        "hides_from_search": user.hides_from_search,
        "settings": {name: getattr(user, name) for name in PREFERENCE_FIELDS},
    } | from_apps
