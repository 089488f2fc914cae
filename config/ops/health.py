"""Whether this process should be restarted or sent players, and whether the whole site is well."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from math import inf
from typing import Any, NamedTuple

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import disk
from accounts.caches import fleeting
from games.live import outages, workers
from games.models import Pulse

_ANSWER_SECONDS = 2
_SWEEP_SECONDS = 10
# Longer than any task may take, or restarts could keep it from ever ending.
_STUCK_FOR_GOOD_SECONDS = 15 * 60


def _database_answers() -> bool:
    try:
        Pulse.objects.exists()
    finally:
        connection.close()
    return True


def _redis_answers() -> bool:
    fleeting.get("health")
    return True


def _sweep_is_running() -> bool:
    seconds = outages.seconds_since_sweep()
    return seconds is not None and seconds < _SWEEP_SECONDS


_ESSENTIALS = {"database": _database_answers, "sweep": _sweep_is_running}
if not settings.EMBEDDED:
    _ESSENTIALS["redis"] = _redis_answers
_CHECKS: dict[str, Callable[[], Any]] = {**_ESSENTIALS, "workers": workers.states}
_pool = ThreadPoolExecutor(len(_CHECKS), thread_name_prefix="health")
_running: dict[str, Future[Any]] = {}


class _Findings(NamedTuple):
    essentials: dict[str, bool]
    workers: list[workers.Worker]
    space: disk.Space

    @property
    def checks(self) -> dict[str, bool]:
        heard_of = {worker.name: worker.is_up for worker in self.workers}
        return self.essentials | {name: heard_of.get(name, False) for name in workers.NAMES}


def _findings() -> _Findings:
    """A dead server can keep a check waiting, so it is given a time limit, and is not piled on."""
    for name, check in _CHECKS.items():
        if name not in _running or _running[name].done():
            _running[name] = _pool.submit(check)
    checks = dict(_running)
    wait(checks.values(), _ANSWER_SECONDS)
    found = {name: c.result() for name, c in checks.items() if c.done() and not c.exception()}
    essentials = {name: bool(found.get(name)) for name in _ESSENTIALS}
    return _Findings(essentials, found.get("workers", []), disk.space())


def _reply(findings: _Findings, *, is_well: bool) -> JsonResponse:
    checks = {name: "up" if is_up else "down" for name, is_up in findings.checks.items()}
    checks["disk"] = "full" if findings.space.is_full else "low" if findings.space.is_low else "up"
    return JsonResponse({"ok": is_well, "checks": checks}, status=200 if is_well else 503)


@never_cache
@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    """All web processes share the workers, so a 503 for one would have a balancer drop them all."""
    findings = _findings()
    is_well = all(findings.essentials.values()) and not findings.space.is_full
    return _reply(findings, is_well=is_well)


@never_cache
@require_safe
def whole(request: HttpRequest) -> JsonResponse:
    """For a monitor that reads only the status."""
    findings = _findings()
    return _reply(findings, is_well=all(findings.checks.values()) and not findings.space.is_low)


@never_cache
@require_safe
def live(request: HttpRequest) -> JsonResponse:
    """It fails only for what a restart of this process would mend, so only in embedded mode."""
    findings = _findings()
    is_stuck = any(_STUCK_FOR_GOOD_SECONDS < w.silent_seconds < inf for w in findings.workers)
    is_running = all(findings.essentials.values()) and not is_stuck
    return _reply(findings, is_well=not settings.EMBEDDED or is_running or findings.space.is_full)
