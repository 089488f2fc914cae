import os
from typing import Any

from celery import Celery, Task
from celery.signals import task_postrun, task_prerun
from django.db import close_old_connections

from games import waits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("getaway")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


_SLOW_QUEUES = ("reviews", "ladder")
_SELDOM_SECONDS = 60 * 60


@task_prerun.connect
def limit_waits(sender: "Task[Any, Any]", **kwargs: Any) -> None:
    """Slow work, and the hourly clearing of whole tables, may have long statements."""
    if not sender.request.is_eager:
        waits.set_limits(waits.USUAL)
    queue = app.conf.task_routes.get(sender.name, {}).get("queue")
    every = app.conf.beat_schedule.get(sender.name, {}).get("schedule", 0)
    is_long = queue in _SLOW_QUEUES or every >= _SELDOM_SECONDS
    waits.set_limits_of_task(waits.OF_A_LONG_TASK if is_long else waits.OF_A_TASK)


@task_postrun.connect
def give_back_connection(sender: "Task[Any, Any]", **kwargs: Any) -> None:
    """The pool checks it before the next task, so a worker outlives a database restart."""
    if not sender.request.is_eager:
        close_old_connections()
