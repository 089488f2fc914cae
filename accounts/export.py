from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount

from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS


def account_data(user: User) -> dict[str, Any]:
    """What is held about the account itself, less its password hash."""
    return {
        "name": user.name,
        "joined": user.date_joined,
        "last_sign_in": user.last_login,
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "sign_in_providers": list(
            SocialAccount.objects.filter(user=user).values("provider", "uid", "extra_data")
        ),
        "settings": {name: getattr(user, name) for name in PREFERENCE_FIELDS},
    }
