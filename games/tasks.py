"""Celery tasks: thin, and safe to run twice. `CELERY_TASK_ROUTES` gives them their queues."""

from celery import shared_task

from games.bots import helper
from games.coach import hints, reviews
from games.daily import deals, strongest
from games.kept import lifetimes
from games.kept.calls import calling
from games.ladder import schedule
from games.live import overdue, pausing, searching
from games.models import Career
from games.moderation import fair_play, retention
from games.notifications import inbox, turns
from games.notifications.push import sending
from games.offline import owners
from games.ranked import found, ledger, matchmaking
from games.rooms import presence
from games.rooms.screens import attendance
from games.rooms.seats import claims


@shared_task
def sweep_deadlines() -> None:
    overdue.sweep()


@shared_task
def enforce_deadline(room_id: int) -> None:
    overdue.enforce_deadline(room_id)


@shared_task
def sweep_presence() -> None:
    presence.sweep()
    claims.sweep()


@shared_task
def make_due_move(game_id: int, seq: int) -> None:
    overdue.make_due_move(game_id, seq)


@shared_task
def make_late_move(game_id: int, seq: int) -> None:
    overdue.make_late_move(game_id, seq)


@shared_task
def wake_search() -> None:
    helper.QUICK.wake()


@shared_task
def keep_search_warm() -> None:
    searching.keep_warm()


@shared_task
def give_hint(room_id: int, user_id: int, seq: int, tries: int = 0) -> None:
    hints.give(room_id, user_id, seq, tries)


@shared_task
def review_games() -> None:
    reviews.work_through_due()


@shared_task
def pick_daily_deals() -> None:
    deals.start_picking()


@shared_task
def try_daily_deals() -> None:
    strongest.play_those_wanted()


@shared_task
def advance_ladder() -> None:
    schedule.advance()


@shared_task
def make_ladder_moves(game_id: int) -> None:
    overdue.make_ladder_moves(game_id)


@shared_task
def sweep_queue() -> None:
    matchmaking.sweep()
    found.sweep()


@shared_task
def tell_of_turns() -> None:
    turns.sweep()


@shared_task
def send_pushes() -> None:
    sending.send_due()


@shared_task
def forget_old_notifications() -> None:
    inbox.forget_old()


@shared_task
def rate_finished_games() -> None:
    ledger.rate_finished_games()


@shared_task
def release_absent_members() -> None:
    presence.release_absent_members()
    attendance.sweep()


@shared_task
def end_forgotten_pauses() -> None:
    pausing.end_forgotten_pauses()


@shared_task
def delete_old_chat() -> None:
    retention.delete_old_chat()
    # As seldom due, so it needs no sweep of its own.
    owners.delete_unclaimed()


@shared_task
def close_unused_rooms() -> None:
    lifetimes.close_unused()
    lifetimes.warn_of_disuse()


@shared_task
def sweep_table_calls() -> None:
    calling.sweep()


@shared_task
def forget_old_posts() -> None:
    retention.forget_old_posts()


@shared_task
def forget_old_careers() -> None:
    Career.forget_old()


@shared_task
def check_fair_play() -> None:
    fair_play.check()
