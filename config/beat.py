"""Celery beat, which also says that it is alive and keeps the queues from growing without end."""

import time
from contextlib import suppress
from typing import Any

from celery.beat import PersistentScheduler
from redis import RedisError

from games.live import backlogs, workers

_TIDY_EVERY_SECONDS = 2


class Scheduler(PersistentScheduler):
    _tidied_at = -float("inf")

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() - self._tidied_at >= _TIDY_EVERY_SECONDS:
            workers.note_alive([workers.BEAT])
            with suppress(RedisError):
                for queues in workers.QUEUES_OF.values():
                    for queue in queues:
                        backlogs.drop_expired(queue)
            self._tidied_at = time.monotonic()
        return super().tick(*args, **kwargs)

    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms before each task is due, and spins until it is."""
        return n
