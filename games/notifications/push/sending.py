"""Hands stored notifications to the push services, and tries a few times more if that fails."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Sanction, SanctionKind
from games.live import background
from games.models import Notification, Push, PushSubscription
from games.notifications import quiet_hours
from games.notifications.choices import choices_of
from games.notifications.push import keys, subscriptions
from games.notifications.push.parcels import Parcel, pack
from games.notifications.push.services import SERVICES, service_at

logger = logging.getLogger(__name__)

RETRY_SECONDS = (5, 20, 80)
_GONE = (404, 410)
_NOTIFICATIONS_AT_ONCE = 500
# Each service has threads of its own, so one that hangs holds up no other, and no task.
_THREADS, _MOST_UNDER_WAY = 4, 32
_threads = {name: ThreadPoolExecutor(_THREADS, thread_name_prefix="push") for name in SERVICES}
under_way: dict[str, set[Future[None]]] = {name: set() for name in SERVICES}
# Longer than all those take if each times out. If the worker dies, they are then tried again.
_CLAIMED_FOR = timedelta(minutes=2)


def send_due() -> None:
    _address_new_ones()
    due = Push.objects.filter(due_at__lte=timezone.now())
    for service in due.values_list("subscription__service", flat=True).distinct():
        _start(due.filter(subscription__service=service), service)


def _address_new_ones() -> None:
    waiting = Notification.objects.filter(awaits_push=True).order_by("pk")
    if not (ids := list(waiting.values_list("pk", flat=True)[:_NOTIFICATIONS_AT_ONCE])):
        return
    with transaction.atomic():
        taken = waiting.filter(pk__in=ids).select_for_update(skip_locked=True)
        users = dict(taken.values_list("pk", "user"))
        browsers = PushSubscription.objects.filter(user__in=users.values())
        found = list(browsers.select_for_update(no_key=True).values_list("pk", "user"))
        Push.objects.bulk_create(
            Push(notification_id=notification, subscription_id=browser)
            for notification, reader in users.items()
            for browser, owner in found
            if owner == reader
        )
        Notification.objects.filter(pk__in=users).update(awaits_push=False)


def _start(due: QuerySet[Push], service: str) -> None:
    room = max(0, _MOST_UNDER_WAY - len(under_way[service]))
    most_urgent = due.order_by("failures", "notification__stale_at").select_related(
        "notification", "subscription__user__notification_choices"
    )[:room]
    claimed = [
        push
        for push in most_urgent
        if Push.objects.filter(pk=push.pk, due_at=push.due_at).update(
            due_at=timezone.now() + _CLAIMED_FOR
        )
    ]
    wanted = _still_wanted(claimed)
    Push.objects.filter(pk__in=[push.pk for push in claimed if push not in wanted]).delete()
    for push in wanted:
        if parcel := _parcel_for(push):
            attempt = _threads[service].submit(_attempt, push, parcel)
            under_way[service].add(attempt)
            attempt.add_done_callback(under_way[service].discard)


def _still_wanted(pushes: list[Push]) -> list[Push]:
    signed_in = subscriptions.drop_lapsed(push.subscription for push in pushes)
    suspended = Sanction.objects.in_force(SanctionKind.SUSPENSION).values("user")
    unread = Notification.objects.current().filter(pushes__in=pushes, is_read=False)
    news = set(unread.exclude(user__in=suspended).values_list("pk", flat=True))
    return [
        push
        for push in pushes
        if push.subscription_id in signed_in
        and push.notification_id in news
        and push.notification.kind not in choices_of(push.subscription.user).kinds_off
    ]


def _parcel_for(push: Push) -> Parcel | None:
    """If there is none, the push has been put off or deleted."""
    row, subscription = Push.objects.filter(pk=push.pk), push.subscription
    choices = choices_of(subscription.user)
    browser, site_key = subscriptions.browser_of(subscription), keys.known_as(subscription.site_key)
    if not (browser and site_key and service_at(browser.endpoint)):
        PushSubscription.objects.filter(pk=subscription.pk).delete()
    elif morning := quiet_hours.end_of_present(choices):
        row.update(due_at=min(morning, push.notification.stale_at))
    elif parcel := pack(push.notification, subscription, choices, browser, site_key):
        return parcel
    else:
        row.delete()
    return None


def _attempt(push: Push, parcel: Parcel) -> None:
    if background.is_stopping():  # Its claim runs out, and the next start sends it.
        return
    try:
        if parcel.until > timezone.now():
            _record(push, *_post(push, parcel))
        else:  # It went stale while it waited for a thread.
            Push.objects.filter(pk=push.pk).delete()
    except Exception:
        logger.exception("Push %d could not be recorded", push.pk)
    finally:
        connection.close()


def _post(push: Push, parcel: Parcel) -> tuple[int | None, int]:
    """The status, which is None if there was no answer, and the seconds that it asks to be left."""
    # Its libraries are loaded only by a process that has something to send.
    from games.notifications.push import posting

    try:
        return posting.post(parcel)
    except Exception as error:
        # Only the kind of error: its text may hold the address, which is a secret.
        logger.warning("%s's push service: %s", push.subscription.service, type(error).__name__)
        return None, 0


def _record(push: Push, status: int | None, retry_after: int) -> None:
    row = Push.objects.filter(pk=push.pk)
    if status in _GONE:
        PushSubscription.objects.filter(pk=push.subscription_id).delete()
        return
    if status and status >= 300:
        logger.warning("%s's push service answered %d", push.subscription.service, status)
    may_pass = status is None or status == 429 or status >= 500
    if may_pass and push.failures < len(RETRY_SECONDS):
        pause = timedelta(seconds=max(RETRY_SECONDS[push.failures], retry_after))
        due_at = min(timezone.now() + pause, push.notification.stale_at)
        row.update(failures=push.failures + 1, due_at=due_at)
    else:
        row.delete()
