"""What organisers do to a club's seasons."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import name_key
from games.errors import RefusedError
from tournaments.clubs.membership import locked_club
from tournaments.models import Season

MAX_SEASONS = 100


@contextmanager
def locked_season(season: Season) -> Iterator[Season]:
    with locked_club(season.club_id) as club:
        if (present := club.seasons.filter(pk=season.pk).first()) is None:
            raise RefusedError(_("That season has been deleted."))
        yield present


def save(season: Season) -> Season:
    """A new one, or one that was read under its lock."""
    with locked_club(season.club_id) as club:
        others = [other.name for other in club.seasons.all() if other.pk != season.pk]
        if name_key(season.name) in map(name_key, others):
            wording = _("The club already has a season called “%(name)s”.")
            raise RefusedError(wording % {"name": season.name})
        if len(others) >= MAX_SEASONS:
            raise RefusedError(_("A club can have %(limit)d seasons.") % {"limit": MAX_SEASONS})
        season.save()
    return season


def choose(season: Season, event_id: int, *, counts: bool) -> None:
    with locked_season(season) as present:
        if not present.club.events.filter(pk=event_id).exists():
            raise RefusedError(_("That is not one of this club’s events."))
        if event_id == present.final_id:
            raise RefusedError(_("A final does not count for its own season."))
        present.choices.update_or_create(event_id=event_id, defaults={"counts": counts})


def delete(season: Season) -> None:
    with locked_season(season) as present:
        present.delete()


def current(seasons: list[Season]) -> Season | None:
    """Of seasons with the latest first: the one under way, or else one that ended this year."""
    today = timezone.localdate()
    begun = [each for each in seasons if each.first_day <= today]
    under_way = [each for each in begun if each.last_day >= today]
    ended = [each for each in begun if each.last_day.year == today.year]
    return next(iter(under_way + ended), None)
