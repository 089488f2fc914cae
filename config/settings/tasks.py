"""Background work: its queues, its schedule and its pace."""

from typing import Any

from config import environment as env
from config.settings.services import EMBEDDED
from config.settings.site import DATA_DIR

CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "chores"
# Work that must not wait has a queue of its own.
CELERY_TASK_ROUTES = {
    f"games.tasks.{task}": {"queue": queue}
    for queue, tasks in {
        "timers": ["sweep_deadlines", "enforce_deadline", "sweep_presence", "make_late_move"],
        "bots": ["make_due_move", "wake_search", "keep_search_warm", "give_hint"],
        "reviews": ["review_games", "try_daily_deals"],
        "ladder": ["advance_ladder", "make_ladder_moves"],
    }.items()
    for task in tasks
}
CELERY_BEAT_SCHEDULER = "config.beat:Scheduler"
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
# Deadlines are swept from the database: a countdown task would be lost with its worker or Redis.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 5)}}
    for task, seconds in {
        "games.tasks.sweep_deadlines": 0.5,
        "games.tasks.sweep_presence": 2,
        "games.tasks.keep_search_warm": 3,
        "games.tasks.sweep_queue": 1,
        "games.tasks.rate_finished_games": 1,
        "tournaments.tasks.sweep_events": 1,
        "tournaments.tasks.remind_entrants": 15,
        "tournaments.tasks.follow_cheat_marks": 60,
        "games.tasks.tell_of_turns": 2,
        "games.tasks.send_pushes": 1,
        "games.tasks.forget_old_notifications": 60 * 60,
        "games.tasks.review_games": 10,
        "games.tasks.pick_daily_deals": 15,
        "games.tasks.try_daily_deals": 15,
        "games.tasks.advance_ladder": 2,
        "games.tasks.sweep_table_calls": 15,
        "games.tasks.release_absent_members": 60,
        "games.tasks.end_forgotten_pauses": 60,
        "games.tasks.delete_old_chat": 60 * 60,
        "games.tasks.forget_old_posts": 60 * 60,
        "games.tasks.forget_old_careers": 60 * 60,
        "games.tasks.close_unused_rooms": 60 * 60,
        "games.tasks.check_fair_play": 6 * 60 * 60,
        "config.tasks.keep_up": 10 * 60,
        "accounts.tasks.send_mail": 1,
        "accounts.tasks.clear_expired": 60 * 60,
    }.items()
}

# Multiplies every pause at the table (the deal, a finished trick, a bot's thought).
TABLE_PAUSE_FACTOR = 1.0
# The ladder's share of one core, and the margin in rating points at which it stops.
LADDER_CPU_PERCENT = env.number("GETAWAY_LADDER_PERCENT", 5 if EMBEDDED else 25, most=100)
LADDER_SETTLED_WITHIN = 50 if EMBEDDED else 20
# How long a move waits for a search that should be ready, before `steady` makes it.
BOT_PATIENCE_SECONDS = 15
COMPILES_SEARCH_AT_START = True
OFFLINE_AFTER_SECONDS = 12
BOTS_OFFERED_AFTER_SECONDS = 15
CHAT_KEPT_DAYS = min(env.number("GETAWAY_CHAT_DAYS", 30), 36_500)
