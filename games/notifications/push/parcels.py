"""What one browser is sent of one notification."""

from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.crypto import salted_hmac

from accounts.models import Switches
from games.models import Notification, NotificationChoices, PushSubscription
from games.notifications import quiet_hours
from games.notifications.kinds import words_of
from games.notifications.push import keys
from games.notifications.push.subscriptions import Browser

# In any script this fits the 4 KB that a push may hold.
_LONGEST_SENTENCE = 400


class Parcel(NamedTuple):
    browser: Browser
    site_key: keys.SiteKey
    # Read by static/js/service-worker/notifying.js.
    content: dict[str, str | bool]
    # A later push with the same topic replaces this one, at the service and on the screen.
    topic: str
    until: datetime


def pack(
    notification: Notification,
    subscription: PushSubscription,
    choices: NotificationChoices,
    browser: Browser,
    site_key: keys.SiteKey,
) -> Parcel | None:
    language = subscription.user.language or subscription.language
    with translation.override(language):
        if (words := words_of(notification, choices.zone)) is None:
            return None
        # The service reads the topic, so it must say nothing, nor link two browsers.
        about = f"{subscription.digest} {notification.kind} {words.url}"
        topic = keys.as_text(salted_hmac("push topic", about, algorithm="sha256").digest()[:24])
        content: dict[str, str | bool] = {
            "title": Switches.current().site_name,
            "body": words.sentence[:_LONGEST_SENTENCE],
            "lang": language,
            "dir": "rtl" if translation.get_language_bidi() else "ltr",
            "url": words.url,
            "tag": topic,
            "readAt": reverse("read_notification", args=[notification.pk]),
            # Safari ends a subscription whose pushes show nothing.
            "mustShow": subscription.service == "Apple",
        }
    # A phone that is off now must not be woken by it later, in the quiet hours.
    until = min(notification.stale_at, quiet_hours.next_start(choices) or notification.stale_at)
    return Parcel(browser, site_key, content, topic, until)
