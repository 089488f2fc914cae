"""The tasks that wait in a queue. Celery keeps each queue as a list in Redis, oldest last."""

import json
import time
from datetime import datetime
from typing import Any

from celery.signals import before_task_publish
from django.conf import settings
from django.utils import timezone

from accounts.caches import redis_client
from games.live import background
from games.live.background import Backlog

_MOST_DROPPED_AT_ONCE = 1000


@before_task_publish.connect
def _stamp(headers: dict[str, Any], **kwargs: Any) -> None:
    headers["sent_at"] = time.time()


def of(queue: str) -> Backlog:
    if settings.EMBEDDED:
        return background.backlog_of(queue)
    length, oldest = redis_client().pipeline().llen(_key(queue)).lindex(_key(queue), -1).execute()
    sent_at = _headers(oldest).get("sent_at") if oldest else None
    return Backlog(length, max(0.0, time.time() - sent_at) if sent_at else 0.0)


def drop_expired(queue: str) -> None:
    """Celery leaves that to the worker, which may have hung. The oldest stays, to show the lag."""
    now, removals = timezone.now(), redis_client().pipeline(transaction=False)
    for message in reversed(redis_client().lrange(_key(queue), -_MOST_DROPPED_AT_ONCE, -2)):
        expires = _headers(message).get("expires")
        if expires and datetime.fromisoformat(expires) < now:
            removals.lrem(_key(queue), -1, message)
    removals.execute()


def _key(queue: str) -> str:
    return f"{settings.CELERY_BROKER_TRANSPORT_OPTIONS['global_keyprefix']}{queue}"


def _headers(message: bytes) -> dict[str, Any]:
    return dict(json.loads(message)["headers"])
