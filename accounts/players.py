"""Who is behind a request or a socket.

A guest is kept in the session without being signed in, so allauth and the admin site see a
visitor, and nothing that needs an account can be reached by a guest by accident.
"""

from collections.abc import Collection
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F, QuerySet
from django.db.models.lookups import LessThan
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts import disk, wishes
from accounts.caches import is_redis_down
from accounts.models import Switches, User
from accounts.queries import FromNow, Repeated, built_once, first
from accounts.sessions.store import SessionStore

GUEST_SESSION_KEY = "guest_id"
_GUESTS_READ = "_guests_read"
_KEPT_AT_A_TABLE = timedelta(minutes=30)
STILL_SIGNED_IN = Repeated("""
    SELECT 1 FROM django_session s, accounts_user u
    WHERE s.session_key = %s AND u.id = %s AND u.password = %s
    AND u.is_active AND s.expire_date > %s
""")


class Credential(NamedTuple):
    """What must stay unchanged for an open socket to stay signed in."""

    session_key: str
    user_id: int
    password_hash: str


@built_once
def _active(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


def account_of(request: HttpRequest) -> User | AnonymousUser:
    """Django decides all but the usual case, as it may have to end the session or sign it anew."""
    user_id, signature = map(request.session.get, (auth.SESSION_KEY, auth.HASH_SESSION_KEY))
    account = first(_active(int(user_id))) if user_id and signature else None
    if account and constant_time_compare(signature or "", account.get_session_auth_hash()):
        return account
    return auth.get_user(request)


def guest_of(request: HttpRequest) -> User | None:
    """Read once for a request, as its account is."""
    guest_id = request.session.get(GUEST_SESSION_KEY)
    if guest_id is None:
        return None
    read: dict[int, User | None] = vars(request).setdefault(_GUESTS_READ, {})
    if guest_id not in read:
        read[guest_id] = next((user for user in _active(guest_id) if user.is_guest), None)
    return read[guest_id]


def current_player(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else guest_of(request)


def account_named(name: str) -> User:
    account: User | None = User.objects.filter(is_guest=False, is_active=True).named(name)
    if account is None:
        raise Http404
    return account


def credential_for(session_key: str) -> Credential | None:
    request = HttpRequest()
    request.session = SessionStore(session_key if session_key.isalnum() else None)
    request.user = account_of(request)
    player = current_player(request)
    return Credential(session_key, player.pk, player.password) if player else None


def signed_in_now(credential: Credential) -> list[Any]:
    """The values for `STILL_SIGNED_IN`."""
    return [*credential, connection.ops.adapt_datetimefield_value(timezone.now())]


def has_lapsed(credential: Credential) -> bool:
    """`lapsed_among` for one. Every move asks, so it is a single query that is not built anew."""
    with connection.cursor() as cursor:
        cursor.execute(STILL_SIGNED_IN, signed_in_now(credential))
        return cursor.fetchone() is None


@built_once
def _sessions_and_whether_ending(keys: Collection[str]) -> QuerySet[Session, Any]:
    unexpired = Session.objects.filter(pk__in=keys, expire_date__gt=FromNow())
    return unexpired.values_list("pk", LessThan(F("expire_date"), FromNow(_KEPT_AT_A_TABLE)))


@built_once
def _passwords_of(user_ids: Collection[int]) -> QuerySet[User, Any]:
    return User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", "password")


def lapsed_among(credentials: Collection[Credential]) -> set[Credential]:
    """Those whose holder has signed out, changed password or been deactivated.

    The rest are at a table, where no page is loaded, so any that are about to end are extended.
    """
    now = timezone.now()
    unexpired = dict(_sessions_and_whether_ending({c.session_key for c in credentials}))
    if (ending := [key for key, is_soon in unexpired.items() if is_soon]) and not disk.is_full():
        Session.objects.filter(pk__in=ending).update(expire_date=now + 2 * _KEPT_AT_A_TABLE)
    passwords = dict(_passwords_of({c.user_id for c in credentials}))
    return {
        c
        for c in credentials
        if c.session_key not in unexpired or passwords.get(c.user_id) != c.password_hash
    }


def template_context(request: HttpRequest) -> dict[str, Any]:
    """`me` is the player, or an unsaved user who carries a visitor's wishes."""
    if request.method == "POST":  # A form that was refused may have written on them.
        vars(request).pop(_GUESTS_READ, None)
    return {
        "me": SimpleLazyObject(lambda: current_player(request) or wishes.visitor(request)),
        "is_redis_down": is_redis_down,
        "disk": SimpleLazyObject(disk.space),
        "switches": SimpleLazyObject(Switches.current),
    }
