"""How long each kind of browser may go unused, and the choice for a shared phone."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import disk
from accounts.models import User
from accounts.players import GUEST_SESSION_KEY
from accounts.sessions.store import SessionStore

OF_STAFF = timedelta(days=14)
ON_A_SHARED_DEVICE = timedelta(hours=2)
_IS_SHARED = "is_shared_device"


def remember_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Stay signed in on this device"),
        help_text=_(
            "Untick it on a shared phone. You are then signed out when the browser closes, or "
            "after two hours away."
        ),
        initial=True,
        required=False,
    )


def note_choice(request: HttpRequest, *, remember: bool) -> None:
    """It counts once the sign-in is complete. Until then the session may be a guest's."""
    request.session[_IS_SHARED] = not remember


def renew(request: HttpRequest, *, is_visit: bool) -> None:
    session: Any = request.session
    assert isinstance(session, SessionStore)
    if SESSION_KEY not in session and GUEST_SESSION_KEY not in session:
        return
    user, lifetime = request.user, timedelta(seconds=settings.SESSION_COOKIE_AGE)
    is_shared = isinstance(user, User) and session.get(_IS_SHARED, False)
    if is_shared:
        lifetime = ON_A_SHARED_DEVICE
    elif isinstance(user, User) and (user.moderates or user.is_staff):
        lifetime = OF_STAFF
    # A full disk must not keep an admin from the page that tells of it.
    is_due = is_visit and session.needs_renewing(lifetime) and not disk.is_full()
    if not session.is_empty() and (session.modified or is_due):
        session.renew(lifetime, ends_with_browser=is_shared)
