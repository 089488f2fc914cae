"""What a feature calls. It only stores, so a transaction that is undone has told nobody."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Count
from django.utils import timezone

from accounts.models import Sanction, SanctionKind, User
from games.models import Notification
from games.news.subjects import changed
from games.notifications.kinds import Arguments, NotificationKind
from games.notifications.subjects import BELL, LIST


def notify(
    users: Iterable[User | int],
    kind: NotificationKind,
    key: str,
    arguments: Arguments,
    *,
    by: User | None = None,
    until: datetime | None = None,
) -> set[int]:
    """Tells each person once for this `key`, and returns the ids of those who were told now.

    It skips the sender, those who block the sender or have turned the kind off, and the suspended.
    `arguments` is JSON, and goes into the reader's personal data download.
    """
    ids = _willing({user if isinstance(user, int) else user.pk for user in users}, kind, key, by)
    if not ids:
        return ids
    now, spent = timezone.now(), _past_the_rate(ids, kind)
    rows = [
        Notification(
            user_id=user_id,
            kind=kind.name,
            key=key,
            arguments=dict(arguments),
            sender=by,
            made_at=now,
            stale_at=until or now + kind.lasts,
            awaits_push=user_id not in spent,
        )
        for user_id in sorted(ids)
    ]
    Notification.objects.bulk_create(rows, ignore_conflicts=True)
    changed(BELL.name, LIST.name)
    return ids


def withdraw(kind: NotificationKind, key: str, users: Iterable[User | int] | None = None) -> None:
    """It has stopped being true, for these people or for all. It is no longer shown or pushed."""
    told = Notification.objects.filter(kind=kind.name, key=key, is_withdrawn=False)
    if users is not None:
        told = told.filter(user__in=list(users))
    if told.update(is_withdrawn=True, awaits_push=False):
        changed(BELL.name, LIST.name)


def withdraw_all_but(kind: NotificationKind, true: Collection[tuple[str, int]]) -> None:
    """For a sweep, which knows each (key, user's id) that is true at this moment."""
    now = timezone.now()
    # Asked for the kind as well, SQLite would read a month of it at every sweep.
    recent = Notification.objects.filter(made_at__gt=now - kind.lasts, is_withdrawn=False)
    rows = recent.filter(stale_at__gt=now).values_list("pk", "kind", "key", "user")
    untrue = [pk for pk, name, key, user in rows if name == kind.name and (key, user) not in true]
    if untrue:
        Notification.objects.filter(pk__in=untrue).update(is_withdrawn=True, awaits_push=False)
        changed(BELL.name, LIST.name)


def _willing(ids: set[int], kind: NotificationKind, key: str, by: User | None) -> set[int]:
    people = (
        User.objects.filter(pk__in=ids, is_active=True)
        .exclude(pk__in=Notification.objects.filter(kind=kind.name, key=key).values("user"))
        .exclude(pk__in=Sanction.objects.in_force(SanctionKind.SUSPENSION).values("user"))
    )
    if by:
        people = people.exclude(pk=by.pk).exclude(blocks__blocked=by)
    found = people.values_list("pk", "notification_choices__kinds_off")
    return {user_id for user_id, off in found if kind.name not in (off or ())}


def _past_the_rate(ids: Collection[int], kind: NotificationKind) -> set[int]:
    since = timezone.now() - kind.rate.within
    recent = Notification.objects.filter(user__in=ids, kind=kind.name, made_at__gt=since)
    counts = recent.values("user").annotate(told=Count("pk")).filter(told__gte=kind.rate.times)
    return set(counts.values_list("user", flat=True))
