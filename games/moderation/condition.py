"""How the site is running, for an admin who reads no metrics."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from redis import RedisError

from games.live import counts, searching, workers

_JOBS = {
    "timers": _("Turn timers"),
    "bots": _("Bots’ moves and hints"),
    "chores": _("Ratings, tournaments and mail"),
    "slow": _("Reviews and the bot ladder"),
    "beat": _("Starting the regular jobs"),
}
_BEHIND_SECONDS = 5


class Job(NamedTuple):
    label: StrOrPromise
    worker: workers.Worker

    @property
    def is_behind(self) -> bool:
        return self.worker.lag_seconds >= _BEHIND_SECONDS


class Condition(NamedTuple):
    """The counts are of the last hour."""

    jobs: list[Job]
    shed: int
    searches: int
    short_searches: int
    fallbacks: int
    ranked_fallbacks: int

    @property
    def has_stopped_work(self) -> bool:
        return not all(job.worker.is_up for job in self.jobs)


def of_the_site() -> Condition | None:
    """None if Redis does not answer."""
    if not (found := workers.states()):
        return None
    try:
        return Condition(
            [Job(_JOBS[worker.name], worker) for worker in found],
            counts.in_the_last_hour([counts.SHED]),
            counts.in_the_last_hour([searching.SEARCHES]),
            counts.in_the_last_hour([searching.SHORT_SEARCHES]),
            counts.in_the_last_hour(searching.FALLBACKS.values()),
            counts.in_the_last_hour([searching.FALLBACKS["ranked"]]),
        )
    except RedisError:
        return None
