"""Planning an event for every week, and skipping or moving one of its dates."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import OvertakenError, RefusedError
from tournaments.clubs.membership import locked_club
from tournaments.events import control
from tournaments.events.calls import long_overdue
from tournaments.events.lock import locked_event
from tournaments.models import Event, Series, Status

MAX_WEEKS = 52


def plan(first: Event, organiser: User, weeks: int) -> Series:
    """`first` is unsaved. Asked twice for the same, it gives the same series."""
    if not 2 <= weeks <= MAX_WEEKS:
        raise RefusedError(_("A series has 2 to %(limit)d weeks.") % {"limit": MAX_WEEKS})
    settings = control.settings_of(first)
    with locked_club(first.club_id) as club:
        planned = club.events.exclude(series=None).exclude(status=Status.CANCELLED)
        twin = planned.filter(name=first.name, starts_at=first.starts_at).first()
        if twin and twin.series:
            if control.settings_of(twin) == settings and twin.series.events.count() == weeks:
                return twin.series
            raise RefusedError(
                _("A series of that name already has that date. Change the name or the date.")
            )
        series = club.series.create()
        for week in range(weeks):
            # Adding days to a zoned time keeps the clock's reading across a clock change.
            starts_at = first.local_start + timedelta(weeks=week)
            control.create(Event(**settings | {"starts_at": starts_at}, series=series), organiser)
    return series


def skip(event_id: int, organiser: User) -> None:
    with locked_event(event_id) as event:
        if event.status != Status.CANCELLED:
            _check_is_ahead(event)
            control.cancel(event_id, organiser)


def move(event_id: int, organiser: User, starts_at: datetime, *, was: int) -> None:
    """`was` is the start that they were shown, as a timestamp."""
    with locked_event(event_id) as event:
        _check_is_ahead(event)
        present = int(event.starts_at.timestamp())
        if present != was and event.starts_at != starts_at:
            raise OvertakenError(
                _("Someone else has just moved this date. Check it, and try again."),
                {"was": present},
            )
        control.edit(event_id, organiser, {"starts_at": starts_at})


@transaction.atomic
def stop(series: Series, organiser: User) -> None:
    """Cancels every date that has not started."""
    ahead = series.events.filter(status=Status.OPEN).order_by("pk")
    for event_id in ahead.values_list("pk", flat=True):
        skip(event_id, organiser)


def _check_is_ahead(event: Event) -> None:
    if event.status == Status.CANCELLED:
        raise RefusedError(_("This event was cancelled."))
    if event.status != Status.OPEN:
        raise RefusedError(_("This event has already started."))


def without_later_dates(events: QuerySet[Event]) -> QuerySet[Event]:
    """A series stands in a list by its next date, and so crowds out nothing else."""
    earlier = Event.objects.filter(
        series=OuterRef("series"), status=Status.OPEN, starts_at__lt=OuterRef("starts_at")
    ).exclude(long_overdue())
    return events.exclude(Exists(earlier), status=Status.OPEN)


def date_after(event: Event) -> Event | None:
    if event.series is None:
        return None
    later = event.series.events.filter(status=Status.OPEN, starts_at__gt=event.starts_at)
    return later.order_by("starts_at").first()
