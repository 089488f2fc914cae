"""Opening a room: for friends, against bots, or for a lesson."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.models import User
from games.display.lessons import LESSON_BOT, LESSONS
from games.errors import RefusedError
from games.live import play
from games.live.changes import changing_table
from games.live.table import ChangingTable
from games.models import BotTable, ChatMode, Room, room_names
from games.models.room import CASUAL_CLOCK
from games.models.rules import rule_values
from games.rooms import admission, hosting, last_table, membership
from games.rooms.codes import new_code

NEW_ROOMS = throttle.Limit("rooms", times=300, seconds=600)
MOST_KEPT = 20
AGAINST_BOTS = gettext_noop("Against bots")


def open_room(room: Room, host: User) -> Room:
    admission.check_may_play(host)
    hosting.check_not_shutting_out_self(room, host)
    if not room.name:
        room.name, room.has_default_name = room_names.after_host(host.name), True
    room.named_by = host
    room.owner = host if room.kind.may_be_kept else None
    with transaction.atomic():
        if room.is_kept:
            check_may_keep_another(host)
        with new_table(room) as table:
            member = membership.add_person(table, host)
            member.is_cohost = room.is_kept
            member.save(update_fields=["is_cohost"])
    return room


def kept_by(user: User) -> QuerySet[Room]:
    return user.owned_rooms.filter(is_kept=True, closed_at=None)


def has_space_for_a_room(user: User) -> bool:
    return not user.is_guest and kept_by(user).count() < MOST_KEPT


def may_keep_another(user: User) -> bool:
    """Inside a transaction, which then holds their row, so that two cannot pass at once."""
    User.objects.filter(pk=user.pk).select_for_update(no_key=True).get()
    return has_space_for_a_room(user)


def check_may_keep_another(user: User) -> None:
    if not may_keep_another(user):
        wording = _("You can keep %(limit)d rooms. Delete one, or let this one close when empty.")
        raise RefusedError(wording % {"limit": MOST_KEPT})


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
