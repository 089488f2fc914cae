"""The session engine. A session ends when it has gone unused for its lifetime."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from accounts.queries import FromNow, built_once, first

_LIFETIME = "lifetime"
# Sent with the `old` and `new` keys of one browser's session, as when a guest signs in.
session_renamed = Signal()


@built_once
def _unexpired(key: str | None) -> QuerySet[Session]:
    return Session.objects.filter(pk=key, expire_date__gt=FromNow())


class SessionStore(db.SessionStore):
    # As it was read. None for a session that this site does not have.
    ends_at: datetime | None = None

    def _get_session_from_db(self) -> Any:
        row = first(_unexpired(self.session_key))
        self.ends_at = row.expire_date if row else None
        if row is None:
            self._session_key = None
        return row

    def cycle_key(self) -> None:
        old = self.session_key
        super().cycle_key()
        if old:
            session_renamed.send(SessionStore, old=old, new=self.session_key)

    def get_session_cookie_age(self) -> int:
        return int(self.get(_LIFETIME, settings.SESSION_COOKIE_AGE))

    def renew(self, lifetime: timedelta, *, ends_with_browser: bool) -> None:
        self[_LIFETIME] = int(lifetime.total_seconds())
        self.set_expiry(0 if ends_with_browser else None)

    def needs_renewing(self, lifetime: timedelta) -> bool:
        """Seldom, so that a visit is not a write."""
        slack = min(lifetime / 12, timedelta(days=1))
        return self.ends_at is None or abs(self.ends_at - timezone.now() - lifetime) > slack
