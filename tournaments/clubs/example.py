"""An example club and its tournaments, for an empty site. Bots really play every game."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import door
from games.door import check_games_may_start
from games.errors import RefusedError
from games.models import Game, Room
from tournaments.clubs import membership
from tournaments.events import control, field, progress
from tournaments.events.lock import draft_of
from tournaments.models import Club, Event, Role, Table

_ABOUT = "This is an example. Its players are bots, who really played these games."
_BOTS = {"steady": 4, "casual": 4, "baseline": 2, "careless": 2}


@transaction.atomic
def fill_empty_site() -> Club:
    _check_empty()
    check_games_may_start()
    organiser = User.objects.create_user("Example organiser")
    club = membership.found(Club(name="Example club", about=_ABOUT), organiser)
    for admin in User.objects.filter(is_superuser=True):
        club.memberships.create(user=admin, role=Role.ORGANISER)
    event = Event(
        club=club,
        name="Example tournament",
        about=_ABOUT,
        starts_at=timezone.now(),
        round_count=3,
        cut=4,
    )
    control.create(event, organiser)
    for bot, how_many in _BOTS.items():
        field.add_bots(event.pk, organiser, bot, how_many)
    control.copy_for_next_week(event, organiser)
    control.start(event.pk, organiser)
    _play_out(event, organiser)
    return club


def _check_empty() -> None:
    """Admins, and the ladder's own games, come with any new site."""
    for what, rows in {
        "players": User.objects.filter(is_superuser=False),
        "clubs": Club.objects.all(),
        "rooms": Room.objects.all(),
        "uploaded games": Game.objects.exclude(uploader=None),
    }.items():
        if rows.exists():
            raise RefusedError(f"This site already has {what}, and an example is for an empty one.")


def _play_out(event: Event, organiser: User) -> None:
    while not event.is_over:
        if draft := draft_of(event):
            control.release(event.pk, organiser, draft.pk)
        # Bots need no breather before a deal.
        Table.objects.exclude(room=None).update(waiting_since=timezone.now() - timedelta(hours=1))
        progress.attend_to(event.pk)
        for room_id in Game.objects.exclude(wake_at=None).values_list("room", flat=True):
            with door.changing_table(room_id) as table:
                door.play_out(table)
        event.refresh_from_db()
