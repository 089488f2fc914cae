"""What whoever hosts the site must keep an eye on: its backups, its disk and its mail."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts import disk
from accounts.mail import outbox
from accounts.models import Letter

_BACKUPS = "backups"
_NOTED_FOR_SECONDS = 365 * 24 * 3600
_GRACE = timedelta(hours=1)


class Backups(NamedTuple):
    latest_at: datetime | None = None
    latest_bytes: int = 0
    kept: int = 0
    # Why the last try failed, if it did.
    failure: str = ""

    @property
    def age_seconds(self) -> float:
        return (timezone.now() - self.latest_at).total_seconds() if self.latest_at else math.inf

    @property
    def is_overdue(self) -> bool:
        allowed = timedelta(hours=settings.BACKUP_HOURS) + _GRACE
        return self.latest_at is not None and self.age_seconds > allowed.total_seconds()


class Upkeep(NamedTuple):
    backups: Backups
    space: disk.Space
    mail_goes_to: str
    stuck_mail: int
    stuck_since: datetime | None
    abandoned_mail: int

    @property
    def has_backup_trouble(self) -> bool:
        return bool(settings.BACKUPS_KEPT and (self.backups.failure or self.backups.is_overdue))

    @property
    def needs_attention(self) -> bool:
        mail = self.stuck_mail + self.abandoned_mail
        return self.has_backup_trouble or self.space.is_low or mail > 0


def note_backups(found: Backups) -> None:
    """The worker that makes them may be on another machine than the page that shows them."""
    made_at = found.latest_at and found.latest_at.isoformat()
    cache.set(_BACKUPS, [made_at, *found[1:]], _NOTED_FOR_SECONDS)


def backups() -> Backups:
    made_at, *rest = cache.get(_BACKUPS, [None])
    return Backups(made_at and datetime.fromisoformat(made_at), *rest)


def of_the_site() -> Upkeep:
    stuck = outbox.stuck()
    return Upkeep(
        backups(),
        disk.space(),
        outbox.destination(),
        stuck.count(),
        stuck.values_list("written_at", flat=True).first(),
        Letter.objects.filter(state=Letter.State.GIVEN_UP).count(),
    )
