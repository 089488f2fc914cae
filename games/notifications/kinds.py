"""A kind of notification is one value, which the feature that owns it registers in `apps.py`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils import formats, timezone
from django_stubs_ext import StrOrPromise

from games.models import Notification

Arguments = Mapping[str, Any]


class Words(NamedTuple):
    """Plain text, which a locked phone may show to anyone: never a card."""

    sentence: str
    # A path on this site.
    url: str


class Rate(NamedTuple):
    times: int
    within: timedelta


@dataclass(frozen=True)
class NotificationKind:
    name: str
    # Beside its switch in the settings.
    label: StrOrPromise
    # Called with the reader's language and time zone active. None if there is nothing left to say.
    words: Callable[[Arguments], Words | None]
    # How long it stays true, unless `notify` is given `until`.
    lasts: timedelta
    # For each reader. Any more are shown by the bell, and not pushed.
    rate: Rate


KINDS: dict[str, NotificationKind] = {}


def register(*kinds: NotificationKind) -> None:
    KINDS.update({kind.name: kind for kind in kinds})


def words_of(notification: Notification, zone: ZoneInfo) -> Words | None:
    if (kind := KINDS.get(notification.kind)) is None:
        return None
    with timezone.override(zone):
        return kind.words(notification.arguments)


def time_in_words(moment: datetime) -> str:
    """For `words`: such as "Sat 21:30 PKT", in the reader's zone."""
    local = timezone.localtime(moment)
    zone = local.tzname() or ""
    return f"{formats.date_format(local, 'D H:i')} {zone if zone.isalpha() else f'UTC{zone}'}"
