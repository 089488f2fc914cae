"""The three ways to open a room: for friends, against bots, and for a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import DEFAULT_BOT
from games.display.lessons import LESSONS
from games.live import play
from games.live.broadcast import publish
from games.live.table import Table, locked_table
from games.models import ChatMode, Room
from games.rooms import hosting, membership
from games.rooms.codes import new_code


def open_room(room: Room, host: User) -> Room:
    room.name = room.name or _("%(name)s’s table") % {"name": host.name}
    with _opened(room, host):
        return room


def open_game_against_bots(host: User) -> Room:
    room = Room(name=_("Against bots"), turn_seconds=0)
    with _opened(room, host) as table:
        while len(table.lineup) < room.seats:
            membership.add_bot(table, DEFAULT_BOT)
        hosting.deal_next_game(table)
    return room


def open_lesson(slug: str, learner: User) -> Room:
    lesson = LESSONS[slug]
    for earlier in learner.memberships.filter(left_at=None).exclude(room__lesson=""):
        membership.leave(earlier.room_id, learner.pk)
    room = Room(
        name=_(lesson.title) % learner.words._asdict(),
        lesson=slug,
        seats=len(lesson.setup.hands),
        take_cards=lesson.setup.rules.take_cards,
        turn_seconds=0,
        allow_spectators=False,
        chat=ChatMode.OFF,
    )
    with _opened(room, learner) as table:
        while len(table.lineup) < room.seats:
            membership.add_bot(table, "baseline")
        play.begin_game(table, table.lineup, lesson.setup, dealer=room.seats - 1)
    return room


@contextmanager
def _opened(room: Room, host: User) -> Iterator[Table]:
    with transaction.atomic():
        room.code = new_code()
        room.save()
        with locked_table(room.pk) as table:
            membership.add_person(table, host)
            yield table
            publish(table)
