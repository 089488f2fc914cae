"""Notifications in the personal data download, in a deleted account, and in a guest's new one."""

from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.models import Notification, NotificationChoices
from games.notifications.choices import choices_of


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    """A browser's address and keys would let the file's finder push to it, so they are left out."""
    choices = choices_of(user)
    told = user.notifications.order_by("pk")
    browsers = user.push_subscriptions.order_by("pk")
    return {
        "notifications": list(
            told.values("kind", "arguments", "made_at", "stale_at", "is_read", "is_withdrawn")
        ),
        "notification_settings": {
            name: getattr(choices, name)
            for name in ("kinds_off", "quiet_from", "quiet_until", "time_zone")
        },
        "push_subscriptions": list(
            browsers.values("service", "language", "made_at", "looked_away_from", "looked_away_at")
        ),
    }


def erase(user: User, **kwargs: Any) -> None:
    user.push_subscriptions.all().delete()
    user.notifications.all().delete()
    user.sent_notifications.all().delete()
    NotificationChoices.objects.filter(user=user).delete()


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """What the account has already been told, or has chosen, stands."""
    same = Notification.objects.filter(user=account, kind=OuterRef("kind"), key=OuterRef("key"))
    guest.notifications.filter(~Exists(same)).update(user=account)
    guest.sent_notifications.update(sender=account)
    guest.push_subscriptions.update(user=account)
    if not NotificationChoices.objects.filter(user=account).exists():
        NotificationChoices.objects.filter(user=guest).update(user=account)
