"""Celery tasks: thin, and safe to run twice."""

from celery import shared_task

from tournaments.events import cheats, progress, reminders


@shared_task
def sweep_events() -> None:
    progress.sweep()


@shared_task
def follow_cheat_marks() -> None:
    cheats.follow_marks()


@shared_task
def remind_entrants() -> None:
    reminders.sweep()
