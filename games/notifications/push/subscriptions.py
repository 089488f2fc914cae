"""A subscription belongs to a session, and ends when that is no longer its person's."""

import json
import re
from base64 import urlsafe_b64decode
from collections.abc import Iterable
from hashlib import sha256
from typing import Any, NamedTuple

from cryptography.fernet import InvalidToken
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import GUEST_SESSION_KEY
from accounts.sealing import seal, unseal
from games.errors import RefusedError
from games.models import PushSubscription
from games.notifications.push import keys
from games.notifications.push.services import service_at

MOST_BROWSERS = 10
_POINT, _SECRET = re.compile(r"B[\w-]{86}=?", re.ASCII), re.compile(r"[\w-]{22}(==)?", re.ASCII)


class Browser(NamedTuple):
    """Where to post, and the keys to encrypt for. The names are the Push API's."""

    endpoint: str
    p256dh: str
    auth: str


def subscribe(user: User, session_key: str, browser: Browser, site_key: str, language: str) -> None:
    """It replaces whatever this session or this browser had, whoever's that was."""
    if (service := service_at(browser.endpoint)) is None:
        raise RefusedError(_("This browser uses a push service that this site does not send to."))
    if not (_has_sound_keys(browser) and keys.known_as(site_key)):
        raise RefusedError(_("That did not work. Reload the page, and try again."))
    digest = sha256(browser.endpoint.encode()).hexdigest()
    identity: dict[str, Any] = {"user": user, "session_key": session_key, "digest": digest}
    details = {
        "sealed": seal(json.dumps(browser)),
        "service": service,
        "site_key": site_key,
        "language": language,
    }
    try:
        with transaction.atomic():
            former = PushSubscription.objects.filter(Q(session_key=session_key) | Q(digest=digest))
            former.exclude(**identity).delete()
            PushSubscription.objects.update_or_create(details, **identity)
    except IntegrityError as error:  # Another tab is subscribing at the same moment.
        raise RefusedError(_("That did not work. Reload the page, and try again.")) from error
    too_many = user.push_subscriptions.order_by("-pk").values_list("pk", flat=True)[MOST_BROWSERS:]
    PushSubscription.objects.filter(pk__in=list(too_many)).delete()


def _has_sound_keys(browser: Browser) -> bool:
    if not (_POINT.fullmatch(browser.p256dh) and _SECRET.fullmatch(browser.auth)):
        return False
    try:
        point = urlsafe_b64decode(f"{browser.p256dh}=")
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return True


def of_session(request: HttpRequest) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(session_key=request.session.session_key or "")


def browser_of(subscription: PushSubscription) -> Browser | None:
    try:
        return Browser(*json.loads(unseal(subscription.sealed)))
    except InvalidToken:
        return None


def drop_lapsed(subscriptions: Iterable[PushSubscription]) -> set[int]:
    """Deletes those whose person has gone from their browser, and returns the ids of the rest."""
    by_session = {each.session_key: each for each in subscriptions}
    sessions = Session.objects.filter(pk__in=by_session, expire_date__gt=timezone.now())
    kept = {
        by_session[session.pk].pk
        for session in sessions
        if _is_held_by(by_session[session.pk].user, session.get_decoded())
    }
    # By the key that was read: a row that has just followed its session to a new one stays.
    lapsed = [key for key, each in by_session.items() if each.pk not in kept]
    PushSubscription.objects.filter(session_key__in=lapsed).delete()
    return kept


def _is_held_by(user: User, session: dict[str, Any]) -> bool:
    """Django's own check may rename the session, which its browser would never be told."""
    if not user.is_active:
        return False
    if SESSION_KEY not in session:
        return user.is_guest and session.get(GUEST_SESSION_KEY) == user.pk
    hashes = [user.get_session_auth_hash(), *user.get_session_auth_fallback_hash()]
    return session[SESSION_KEY] == str(user.pk) and session.get(HASH_SESSION_KEY) in hashes


def follow_session(old: str, new: str, **kwargs: Any) -> None:
    PushSubscription.objects.filter(session_key=old).update(session_key=new)


def end_on_signing_out(request: HttpRequest, **kwargs: Any) -> None:
    of_session(request).delete()


def forget_those_with_no_session() -> None:
    PushSubscription.objects.exclude(session_key__in=Session.objects.values("pk")).delete()
