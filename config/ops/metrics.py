"""Prometheus metrics, for staff. Those of a process are counted where they happen."""

from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import RedisError

from accounts import disk
from accounts.mail import outbox
from games.kinds import those_that
from games.live import counts, outages, searching, workers
from games.models import Case, Game, Member, Review, Ticket
from games.moderation import upkeep
from games.moderation.views.console.access import is_staff, page_for
from games.sockets.newsdesk import LISTENING
from games.sockets.room import OPEN_SOCKETS


def _seconds_overdue(column: str) -> float:
    earliest = Game.objects.exclude(room__kind_name__in=those_that("is_unattended")).aggregate(
        at=Min(column)
    )["at"]
    return max(0.0, (timezone.now() - earliest).total_seconds()) if earliest else 0.0


class _SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        online = Member.objects.filter(left_at=None, bot="", is_remote=False, online=True)
        sweep = outages.seconds_since_sweep()
        for name, meaning, value in (
            ("open_sockets", "Room pages open on this process", len(OPEN_SOCKETS)),
            ("personal_sockets", "Browsers that hear news from this process", len(LISTENING)),
            ("running_games", "Games being played", Game.objects.filter(finished_at=None).count()),
            ("people_online", "People in rooms", online.count()),
            ("queued_players", "People in the ranked queue", Ticket.objects.present().count()),
            ("open_cases", "Cases not resolved", Case.objects.filter(resolved_at=None).count()),
            ("pending_reviews", "Reviews not done", Review.objects.exclude(due_at=None).count()),
            ("timeout_lag_seconds", "How late the latest timeout is", _seconds_overdue("deadline")),
            ("bot_lag_seconds", "How late the latest bot's move is", _seconds_overdue("wake_at")),
            ("sweep_age_seconds", "Since the sweep ran", float("inf") if sweep is None else sweep),
            ("disk_free_bytes", "Space left for the data folder", disk.space().free_bytes),
            ("backup_age_seconds", "Since the site backed itself up", upkeep.backups().age_seconds),
            ("stuck_mail", "Mails unsent after two minutes", outbox.stuck().count()),
        ):
            yield GaugeMetricFamily(f"getaway_{name}", meaning, value)


def _gauge(name: str, meaning: str, label: str, values: dict[str, float]) -> Metric:
    family = GaugeMetricFamily(f"getaway_{name}", meaning, labels=[label])
    for which, value in values.items():
        family.add_metric([which], value)
    return family


class _WorkCollector(Collector):
    """While Redis is down, every worker is too, and the rest is left out."""

    def collect(self) -> Iterator[Metric]:
        found = workers.states()
        are_up = dict.fromkeys(workers.NAMES, 0.0) | {w.name: float(w.is_up) for w in found}
        silences = {worker.name: worker.silent_seconds for worker in found}
        queues = [each for worker in found for each in worker.backlogs.items()]
        lengths = {queue: float(backlog.length) for queue, backlog in queues}
        lags = {queue: backlog.lag_seconds for queue, backlog in queues}
        yield _gauge("worker_up", "0 if it has hung or is missing", "worker", are_up)
        yield _gauge("worker_silent_seconds", "Since its last sign of life", "worker", silences)
        yield _gauge("queue_length", "Tasks that are waiting", "queue", lengths)
        yield _gauge("queue_lag_seconds", "How long the oldest has waited", "queue", lags)
        if found:
            with suppress(RedisError):
                yield from self._counts()

    def _counts(self) -> Iterator[Metric]:
        for name, meaning, counted in (
            ("site_shed", "What all the web processes turned away", counts.SHED),
            ("bot_searches", "Moves that strong and expert searched for", searching.SEARCHES),
            ("bot_short_searches", "Those of them that were cut short", searching.SHORT_SEARCHES),
        ):
            yield CounterMetricFamily(f"getaway_{name}", meaning, counts.total(counted))
        meaning = "Moves that steady made because a search was late or failed"
        fallbacks = CounterMetricFamily("getaway_bot_fallbacks", meaning, labels=["game"])
        for game, counted in searching.FALLBACKS.items():
            fallbacks.add_metric([game], counts.total(counted))
        yield fallbacks


_of_the_site = CollectorRegistry()
_of_the_site.register(_SiteCollector())
_of_the_site.register(_WorkCollector())


def _exposition(*args: object) -> HttpResponse:
    content = generate_latest() + generate_latest(_of_the_site)
    return HttpResponse(content, content_type=CONTENT_TYPE_LATEST)


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """A scraper cannot sign in, so it sends the operator's token."""
    token, sent = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if token and constant_time_compare(sent, f"Bearer {token}"):
        return _exposition()
    return page_for(is_staff)(_exposition)(request)
