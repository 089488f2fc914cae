"""Taking a person to their next hand of a day. No hand of an entry is ever dealt twice."""

from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots.daily import opponent
from games.bots.daily.replies import PLAYERS
from games.daily import deals
from games.engine import Move
from games.engine.record import record_from_json
from games.errors import RefusedError
from games.live import overdue, play
from games.models import ChatMode, DailyEntry, DailyHand, Game, Room
from games.models.daily import first_open_day, today
from games.rooms import admission, membership
from games.rooms.opening import new_table


class DayIsOverError(RefusedError):
    pass


def entry_of(user: User | None, day: date) -> DailyEntry | None:
    """Their latest go at it."""
    return user.daily_entries.filter(day=day).order_by("-pk").first() if user else None


def running_game(entry: DailyEntry) -> Game | None:
    return entry.games.filter(finished_at=None).select_related("room").first()


def catch_up(user: User) -> None:
    """They are on another page, so bots that are playing on without them finish at once."""
    games = Game.objects.filter(daily_entry__user=user, finished_at=None)
    for room_id in games.values_list("room", flat=True):
        overdue.finish_if_unwatched(room_id, user.pk)


def next_table(
    user: User, day: date, *, to_practise: bool = False, has_had_a_look: bool = False
) -> Room | None:
    """That of the hand that they are in, or of the next. None if they have finished the day, or
    their next hand is still being picked."""
    admission.check_may_play(user)
    catch_up(user)
    with transaction.atomic():
        # Two taps, or two browsers, take turns here.
        User.objects.filter(pk=user.pk).select_for_update(no_key=True).get()
        entry = entry_of(user, day)
        if entry is None or (entry.finished_at and to_practise and day < first_open_day()):
            entry = _new_entry(user, day, to_practise=to_practise, has_had_a_look=has_had_a_look)
        room = None if entry.finished_at else _table_for(entry)
    _leave_finished_tables(user)
    return room


def _new_entry(user: User, day: date, *, to_practise: bool, has_had_a_look: bool) -> DailyEntry:
    """It is stored with its first hand."""
    if day == today():
        return DailyEntry(user=user, day=day, is_second_look=has_had_a_look)
    if not to_practise:
        raise DayIsOverError(_("That day is over. Here is today’s deal."))
    if day >= first_open_day():
        raise RefusedError(_("People are still finishing that day, so it is not open as practice."))
    return DailyEntry(user=user, day=day, is_practice=True)


def _table_for(entry: DailyEntry) -> Room | None:
    # One reading decides, since the running game may end at any moment.
    games = list(entry.games.select_related("room").order_by("pk")) if entry.pk else []
    if games and not games[-1].finished_at:
        return games[-1].room
    number = sum(not game.is_aborted for game in games) + 1
    hand = DailyHand.objects.filter(day=entry.day, number=number).first()
    if hand is None or hand.bots_game_id is None:
        deals.hurry()
    if hand is None:
        return None
    if entry.pk is None:
        entry.save()
    # If staff stopped it, it goes on from where it stood.
    so_far = games[-1].record().moves if games and games[-1].is_aborted else ()
    return _deal(entry, hand, so_far)


def _deal(entry: DailyEntry, hand: DailyHand, so_far: tuple[Move, ...]) -> Room:
    setup = record_from_json(hand.setup).setup
    room = Room(
        kind_name="daily",
        name=f"Daily deal {hand.day}",
        round_number=hand.number,
        seats=PLAYERS,
        turn_seconds=0,
        allow_spectators=False,
        chat=ChatMode.OFF,
        **asdict(setup.rules),
    )
    has_finished = DailyEntry.objects.finished_by(entry.user).filter(day=hand.day).exists()
    with new_table(room) as table:
        membership.add_person(table, entry.user)
        while len(table.lineup) < PLAYERS:
            membership.add_bot(table, opponent.NAME)
        play.begin_game(
            table,
            table.lineup,
            setup,
            PLAYERS - 1,
            practice_after=so_far,
            sealed=not has_finished,
            daily_hand=hand,
            daily_entry=entry,
        )
    return room


def _leave_finished_tables(user: User) -> None:
    there = user.memberships.filter(left_at=None, room__games__daily_hand__isnull=False)
    over = there.filter(room__games__finished_at__isnull=False)
    for room_id in over.values_list("room", flat=True):
        membership.leave(room_id, user.pk)
