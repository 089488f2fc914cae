"""For how long things are kept, read from the values by which they are deleted."""

from datetime import timedelta

from django.conf import settings
from django.utils.translation import ngettext

from accounts import throttle
from accounts.addresses import ownership, sign_ups
from accounts.mail import sending
from accounts.sessions import lifetimes as sessions
from games.kept import lifetimes as kept_rooms
from games.moderation import retention
from games.notifications import inbox


def periods() -> dict[str, str]:
    """In words. What this site does not do is left out."""
    lengths = {
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "staff_session": sessions.OF_STAFF,
        "shared_session": sessions.ON_A_SHARED_DEVICE,
        "chat": timedelta(days=settings.CHAT_KEPT_DAYS),
        "evidence": retention.EVIDENCE_KEPT,
        "posts": retention.POSTS_KEPT,
        "notifications": inbox.KEPT_FOR,
        "unused_room": kept_rooms.UNUSED_FOR,
        "addresses": timedelta(seconds=throttle.LONGEST_FOR_AN_ADDRESS_SECONDS),
    }
    if ownership.must_be_confirmed():
        lengths |= {"sign_up": sign_ups.NAME_KEPT_FOR, "mail": sending.TRIED_FOR}
    if settings.BACKUPS_KEPT:
        lengths["backups"] = settings.BACKUPS_KEPT * timedelta(hours=settings.BACKUP_HOURS)
    return {name: _in_words(length) for name, length in lengths.items()}


def _in_words(length: timedelta) -> str:
    hours = round(length / timedelta(hours=1))
    if hours % 24:
        return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
    return ngettext("%(count)d day", "%(count)d days", hours // 24) % {"count": hours // 24}
