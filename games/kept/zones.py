"""Time zones, by the names that browsers give them."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from games.errors import RefusedError

_known = cache(available_timezones)


def zone_named(name: str) -> ZoneInfo:
    if not name:
        raise RefusedError(_("That did not work. Reload the page, and try again."))
    if name not in _known():
        raise RefusedError(_("This device’s time zone is not one that the site knows."))
    return ZoneInfo(name)


def moment_of(reading: datetime, zone: ZoneInfo) -> datetime:
    """When the clocks there show `reading`."""
    before, after = (reading.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
    if before > after:
        raise RefusedError(_("The clocks go forward then, and skip that time. Choose another."))
    if before < after:
        raise RefusedError(_("The clocks go back then, so that time comes twice. Choose another."))
    return before
