"""Whether this process should be restarted, and whether it should be sent players."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.caches import fleeting
from games.live import outages
from games.models import Pulse

_ANSWER_SECONDS = 2
_SWEEP_SECONDS = 10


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


_CHECKS: dict[str, Callable[[], bool]] = {"database": _database_answers, "sweep": _sweep_is_running}
if not settings.EMBEDDED:
    _CHECKS["redis"] = _redis_answers
_pool = ThreadPoolExecutor(len(_CHECKS), thread_name_prefix="health")
_running: dict[str, Future[bool]] = {}


def _findings() -> dict[str, bool]:
    """A dead server can keep a check waiting, so it is given a time limit, and is not piled on."""
    for name, check in _CHECKS.items():
        if name not in _running or _running[name].done():
            _running[name] = _pool.submit(check)
    checks = dict(_running)
    wait(checks.values(), _ANSWER_SECONDS)
    return {name: c.done() and not c.exception() and c.result() for name, c in checks.items()}


def _reply(findings: dict[str, bool], *, is_well: bool) -> JsonResponse:
    checks = {name: "up" if is_up else "down" for name, is_up in findings.items()}
    return JsonResponse({"ok": is_well, "checks": checks}, status=200 if is_well else 503)


@never_cache
@require_safe
def ready(request: HttpRequest) -> JsonResponse:
    findings = _findings()
    return _reply(findings, is_well=all(findings.values()))


@never_cache
@require_safe
def live(request: HttpRequest) -> JsonResponse:
    """It fails only for what a restart of this process would mend: in embedded mode, anything."""
    findings = _findings()
    return _reply(findings, is_well=not settings.EMBEDDED or all(findings.values()))
