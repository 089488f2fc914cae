"""Prometheus metrics, for staff. Those of a process are counted where they happen."""

from collections.abc import Iterator

from django.conf import settings
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.kinds import those_that
from games.live import outages
from games.models import Case, Game, Member, Review, Ticket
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
        ):
            yield GaugeMetricFamily(f"getaway_{name}", meaning, value)


_of_the_site = CollectorRegistry()
_of_the_site.register(_SiteCollector())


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
