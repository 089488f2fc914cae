"""One encrypted post to a push service. It runs on a thread, and never touches the database."""

import json
import time
from email.utils import parseaddr
from functools import cache, lru_cache
from typing import NamedTuple

import certifi
import urllib3
from django.conf import settings
from django.utils import timezone
from pydantic import AnyHttpUrl
from webpush import WebPush
from webpush.types import WebPushKeys, WebPushSubscription

from games.notifications.push.keys import SiteKey
from games.notifications.push.parcels import Parcel
from games.notifications.push.services import service_at

TIMEOUT = urllib3.Timeout(connect=3, read=5)
_MOST_READ = 2048
_HOUR = 60 * 60


class Answer(NamedTuple):
    status: int
    retry_after: int = 0


class UnknownServiceError(Exception):
    pass


def post(parcel: Parcel) -> Answer:
    browser = parcel.browser
    if service_at(browser.endpoint) is None:
        raise UnknownServiceError
    to = WebPushSubscription(
        endpoint=AnyHttpUrl(browser.endpoint),
        keys=WebPushKeys(p256dh=browser.p256dh, auth=browser.auth),
    )
    message = _library(parcel.site_key).get(json.dumps(parcel.content, ensure_ascii=False), to)
    token = _token(parcel.site_key, str(to.endpoint.host), int(time.time() // _HOUR))
    headers = {
        "Authorization": token,
        "Content-Encoding": message.headers["content-encoding"],
        "Content-Type": "application/octet-stream",
        "TTL": str(max(0, int((parcel.until - timezone.now()).total_seconds()))),
        "Topic": parcel.topic,
        # Anything less waits until a sleeping phone wakes.
        "Urgency": "high",
    }
    response = _connections().request(
        "POST",
        browser.endpoint,
        body=message.encrypted,
        headers=headers,
        timeout=TIMEOUT,
        redirect=False,
        retries=False,
        preload_content=False,
    )
    try:
        # An answer that is read to its end leaves the connection open for the next push.
        response.read(_MOST_READ, decode_content=False)
    except urllib3.exceptions.HTTPError:
        pass  # The status has said all that matters.
    finally:
        response.close()
        response.release_conn()
    wait = response.headers.get("Retry-After", "")
    return Answer(response.status, int(wait) if wait.isdecimal() and len(wait) < 7 else 0)


def _library(key: SiteKey) -> WebPush:
    return WebPush(key.private_pem, key.public_pem, parseaddr(settings.DEFAULT_FROM_EMAIL)[1])


@lru_cache(64)
def _token(key: SiteKey, host: str, hour: int) -> str:
    """Apple asks that it be renewed no more than once an hour."""
    library = _library(key)
    service = AnyHttpUrl(f"https://{host}")
    return str(library.vapid.get_authorization_header(service, library.subscriber, 12 * _HOUR))


@cache
def _connections() -> urllib3.PoolManager:
    return urllib3.PoolManager(maxsize=4, ca_certs=certifi.where())
