"""What a moderator or a club organiser did in a room, told to those whom it was done to."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import StaffDeed
from games.display.names import isolated
from games.models import Member, Room

# By an organiser, then by a moderator.
_WORDINGS: dict[str, tuple[str, str]] = {
    StaffDeed.MUTE: (
        gettext_noop("A club organiser muted you in this room: %(reason)s"),
        gettext_noop("A moderator muted you in this room: %(reason)s"),
    ),
    StaffDeed.REMOVE: (
        gettext_noop("A club organiser removed you from this room: %(reason)s"),
        gettext_noop("A moderator removed you from this room: %(reason)s"),
    ),
    StaffDeed.CLOSE: (
        gettext_noop("A club organiser closed this room: %(reason)s"),
        gettext_noop("A moderator closed this room: %(reason)s"),
    ),
    StaffDeed.HIDE: (
        gettext_noop("A club organiser deleted a message of yours."),
        gettext_noop("A moderator deleted a message of yours."),
    ),
}
_UNDOINGS: dict[str, str] = {
    StaffDeed.UNMUTE: gettext_noop("You were unmuted."),
    StaffDeed.READMIT: gettext_noop("You were let back in."),
    StaffDeed.UNHIDE: gettext_noop("A message of yours was restored."),
}


def in_words(deed: str, reason: str, *, by_staff: bool) -> str:
    if deed in _UNDOINGS:
        return _(_UNDOINGS[deed])
    return _(_WORDINGS[deed][by_staff]) % {"reason": isolated(reason)}


def silencing_of(member: Member) -> str:
    """Empty unless they are muted."""
    if not member.is_silenced:
        return ""
    return _latest(member, StaffDeed.MUTE) or _("You are muted in this room.")


def removal_of(member: Member) -> str:
    deed = StaffDeed.REMOVE
    return _latest(member, deed) or in_words(deed, member.barred_because, by_staff=True)


def closing_of(room: Room) -> str:
    """Empty for a room that is open, or that closed by itself."""
    reason = room.closed_because
    return reason and in_words(StaffDeed.CLOSE, reason, by_staff=room.closed_by_staff)


def _latest(member: Member, deed: StaffDeed) -> str:
    measure = member.measures.filter(deed=deed).first()
    return in_words(deed, measure.reason, by_staff=measure.by_staff) if measure else ""
