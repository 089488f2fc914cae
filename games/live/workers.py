"""Whether each worker is alive, and how far behind. In embedded mode a worker is a pool of threads.

Every queue has a regular task. A worker shows life by starting any task, or by waiting on a search,
which has its own time limit. So one that is merely busy is never taken for one that has hung.
"""

import math
import threading
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from celery import Task
from celery.signals import task_postrun, task_prerun
from django.conf import settings
from redis import RedisError

from accounts.caches import fleeting, is_redis_down, noting_redis_failure
from games.live import background, backlogs
from games.live.background import Backlog

BEAT = "beat"
# As `config/ops/processes.py` starts them.
QUEUES_OF = {
    "timers": ("timers",),
    "bots": ("bots",),
    "chores": ("chores",),
    "slow": ("reviews", "ladder"),
}
NAMES = (*QUEUES_OF, *(() if settings.EMBEDDED else (BEAT,)))
_DOWN_AFTER_SECONDS = {BEAT: 8, "timers": 10, "bots": 15, "chores": 30, "slow": 60}
_NOTED_EVERY_SECONDS = 1
_KEPT_SECONDS = 7 * 24 * 3600

_noted_at: dict[str, float] = {}
# For each thread with a task under way: the queues that it serves, and its last sign of life.
_at_work: dict[int, tuple[tuple[str, ...], float]] = {}


class Worker(NamedTuple):
    name: str
    is_up: bool
    # Infinite if it has never been heard from.
    silent_seconds: float
    backlogs: dict[str, Backlog]

    @property
    def waiting(self) -> int:
        return sum(backlog.length for backlog in self.backlogs.values())

    @property
    def lag_seconds(self) -> float:
        return max((backlog.lag_seconds for backlog in self.backlogs.values()), default=0)


def states() -> list[Worker]:
    """Empty if Redis does not answer."""
    try:
        beat = _silence(BEAT)
        is_beating = settings.EMBEDDED or beat < _DOWN_AFTER_SECONDS[BEAT]
        found = [_state(name, is_sent_work=is_beating) for name in QUEUES_OF]
    except RedisError:
        return []
    return found if settings.EMBEDDED else [*found, Worker(BEAT, is_beating, beat, {})]


def _state(name: str, *, is_sent_work: bool) -> Worker:
    waiting = {queue: backlogs.of(queue) for queue in QUEUES_OF[name]}
    silence = max(map(_silence, waiting))
    worker, limit = Worker(name, False, silence, waiting), _DOWN_AFTER_SECONDS[name]
    # Without beat, a worker that is well may have nothing to do.
    is_idle = not is_sent_work and worker.lag_seconds < limit
    return worker._replace(is_up=silence < limit or is_idle)


def _silence(queue: str) -> float:
    """A pool with one thread stuck still runs other tasks, but never that regular one again."""
    threads = [at for queues, at in list(_at_work.values()) if queue in queues]
    return max(0.0, time.time() - float(min([fleeting.get(f"alive:{queue}", -math.inf), *threads])))


def has_worked_within(seconds: float, queue: str) -> bool:
    return bool(fleeting.get(f"alive:{queue}", -math.inf) > time.time() - seconds)


def note_alive(queues: Iterable[str]) -> None:
    now = time.time()
    due = [q for q in queues if abs(now - _noted_at.get(q, 0)) >= _NOTED_EVERY_SECONDS]
    if due and not is_redis_down():
        _noted_at.update(dict.fromkeys(due, now))
        with noting_redis_failure():
            fleeting.set_many({f"alive:{queue}": now for queue in due}, _KEPT_SECONDS)


def note_progress() -> None:
    """Of the task that this thread is running, if it is running one."""
    if at_work := _at_work.get(threading.get_ident()):
        _note_work_for(at_work[0])


def _note_work_for(queues: tuple[str, ...]) -> None:
    _at_work[threading.get_ident()] = (queues, time.time())
    note_alive(queues)


@task_prerun.connect
def _note_start(sender: "Task[Any, Any]", **kwargs: Any) -> None:
    if sender.request.is_eager:
        _note_work_for((background.queue_of(sender.name),))
    else:
        _note_work_for(tuple(sender.app.amqp.queues.consume_from))


@task_postrun.connect
def _note_end(**kwargs: Any) -> None:
    _at_work.pop(threading.get_ident(), None)
