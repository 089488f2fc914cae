import os
from typing import Any

from celery import Celery, Task
from celery.signals import task_postrun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("getaway")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@task_postrun.connect
def give_back_connection(sender: "Task[Any, Any]", **kwargs: Any) -> None:
    """The pool checks it before the next task, so a worker outlives a database restart."""
    if not sender.request.is_eager:
        close_old_connections()
