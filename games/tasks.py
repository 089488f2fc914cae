"""Celery tasks: thin, and safe to run twice. Timers and bots have a queue each."""

from celery import shared_task

from games.live import overdue, pausing
from games.moderation import fair_play, retention
from games.ranked import ledger, matchmaking
from games.rooms import presence


@shared_task(queue="timers")
def sweep_deadlines() -> None:
    overdue.sweep()


@shared_task(queue="timers")
def enforce_deadline(room_id: int) -> None:
    overdue.enforce_deadline(room_id)


@shared_task(queue="timers")
def sweep_presence() -> None:
    presence.sweep()


@shared_task(queue="bots")
def make_due_move(game_id: int, seq: int) -> None:
    overdue.make_due_move(game_id, seq)


@shared_task
def sweep_queue() -> None:
    matchmaking.sweep()


@shared_task
def rate_finished_games() -> None:
    ledger.rate_finished_games()


@shared_task
def release_absent_members() -> None:
    presence.release_absent_members()


@shared_task
def end_forgotten_pauses() -> None:
    pausing.end_forgotten_pauses()


@shared_task
def delete_old_chat() -> None:
    retention.delete_old_chat()


@shared_task
def check_fair_play() -> None:
    fair_play.check()
