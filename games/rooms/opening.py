"""Opening a room: for friends, against bots, or for a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.models import User
from games.display.lessons import LESSON_BOT, LESSONS
from games.live import play
from games.live.changes import changing_table
from games.live.table import ChangingTable
from games.models import BotTable, ChatMode, Room, room_names
from games.models.room import CASUAL_CLOCK
from games.models.rules import rule_values
from games.rooms import admission, hosting, last_table, membership
from games.rooms.codes import new_code

NEW_ROOMS = throttle.Limit("rooms", times=300, seconds=600)
AGAINST_BOTS = gettext_noop("Against bots")


def open_room(room: Room, host: User) -> Room:
    admission.check_may_play(host)
    hosting.check_not_shutting_out_self(room, host)
    if not room.name:
        room.name, room.has_default_name = room_names.after_host(host.name), True
    room.named_by = host
    with new_table(room) as table:
        membership.add_person(table, host)
    return room


def open_game_against_bots(host: User, chosen: BotTable | None = None) -> Room:
    """With nothing chosen, their last table again."""
    admission.check_may_play(host)
    chosen = chosen or last_table.of(host)
    room = Room(
        kind_name="practice",
        name=AGAINST_BOTS,
        has_default_name=True,
        seats=chosen.players,
        **CASUAL_CLOCK,
        **rule_values(chosen),
    )
    with new_table(room) as table:
        membership.add_person(table, host)
        while len(table.lineup) < room.seats:
            membership.add_bot(table, chosen.level)
        hosting.deal_next_game(table)
    return room


def open_lesson(slug: str, learner: User) -> Room:
    admission.check_may_play(learner)
    lesson = LESSONS[slug]
    room = Room(
        name=lesson.title % {"tochoo": learner.tochoo_word},
        has_default_name=True,
        kind_name="lesson",
        lesson=slug,
        seats=len(lesson.setup.hands),
        take_cards=lesson.setup.rules.take_cards,
        turn_seconds=0,
        allow_spectators=False,
        chat=ChatMode.OFF,
    )
    with new_table(room) as table:
        membership.add_person(table, learner)
        while len(table.lineup) < room.seats:
            membership.add_bot(table, LESSON_BOT)
        play.begin_game(table, table.lineup, lesson.setup, None, practice_after=())
    return room


@contextmanager
def new_table(room: Room) -> Iterator[ChangingTable]:
    with transaction.atomic():
        room.code = new_code()
        room.save()
        with changing_table(room.pk) as table:
            yield table
