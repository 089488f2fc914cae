"""The hosts and organisers of a fault run, inside the site's database: see `Site.call`."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.errors import RefusedError
from games.models import Game, Member, Room, Ticket
from games.models.queue import STANDARD_SECONDS
from games.ranked import queue
from games.rooms import hosting, membership, opening
from tests.support import staging
from tests.support.events import Evening
from tournaments.events import control, entries
from tournaments.models import Event, Status


@transaction.atomic
def gather(bots, clock):
    """Three people to a casual table for each bot, four who play ranked, and seven entrants."""
    people = staging.sign_in_many(3 * len(bots) + 11)
    users, hosts = iter(user for user, _ in people), []
    for bot in bots:
        with opening.new_table(Room(name="Casual", turn_seconds=clock)) as table:
            for _ in range(3):
                membership.add_person(table, next(users))
            membership.add_bot(table, bot)
        hosts.append(table.host.name)
    return {
        "sessions": {user.name: session for user, session in people},
        "clock": clock,
        "hosts": hosts,
        "ranked": [next(users).name for _ in range(4)],
        "entrants": [user.name for user in users],
    }


def move_on(cast, goes_on):
    """Returns each person's latest room, and whether the night is over."""
    if goes_on:
        _deal_again()
        _queue_again(User.objects.filter(username__in=cast["ranked"]))
    event = Event.objects.filter(status=Status.RUNNING).first()
    if event:
        staging.release_round(event.pk)
    elif goes_on:
        _start_tournament(cast)
    present = Member.objects.filter(left_at=None, bot="").order_by("id")
    is_busy = Game.objects.filter(finished_at=None) | Game.objects.filter(awaits_rating=True)
    is_over = not (goes_on or event or is_busy.exists())
    return dict(present.values_list("name", "room__code")), is_over


def _deal_again():
    playing = Game.objects.filter(finished_at=None).values("room")
    for host in Member.objects.filter(is_host=True).exclude(room__in=playing):
        hosting.start_game(host.room_id, host.user_id)


@transaction.atomic
def _queue_again(users):
    with suppress(RefusedError):  # Their last game is still being played.
        for user in users:
            queue.join(user, STANDARD_SECONDS)
        for ticket in Ticket.objects.exclude(proposal=None):
            queue.confirm(ticket.user)


@transaction.atomic
def _start_tournament(cast):
    organiser = User.objects.create_user(f"Organiser {Event.objects.count()}")
    evening = Evening(0, organiser, venue="online", round_count=2, turn_seconds=cast["clock"])
    for user in User.objects.filter(username__in=cast["entrants"]):
        entries.register(evening.id, user)
    evening.do(control.start)
