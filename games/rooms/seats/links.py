"""A guest's personal link, which moves their seat to the browser that uses it. It works once."""

import hashlib
import secrets

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import throttle
from accounts.models import User
from accounts.preferences import PREFERENCE_FIELDS
from games.errors import ClosedError, ForbiddenError, RefusedError
from games.live.changes import changing_table
from games.live.table import LiveTable, read_table
from games.models import Member, Parting, SeatLink
from games.models.seat import LINK_MINUTES
from games.rooms.seats import moving

NEW_LINKS = throttle.Limit("seat-links", times=20, seconds=600)


def is_for(table: LiveTable, member: Member) -> bool:
    """Someone with an account signs in instead."""
    return member.is_guest and table.room.kind.is_hosted


def make(room_id: int, user_id: int) -> str:
    """Returns the secret. Their earlier link stops working."""
    throttle.spend(NEW_LINKS, user_id)
    token = secrets.token_urlsafe(18)
    with changing_table(room_id) as table:
        member = table.member(user_id)
        if not is_for(table, member) or table.room.parent_id:
            raise ForbiddenError(_("Only a guest in a room with a host can move a seat by link."))
        fresh = {"digest": _digest(token), "made_at": timezone.now(), "is_used": False}
        SeatLink.objects.update_or_create(member=member, defaults=fresh)
    return token


def cancel(room_id: int, user_id: int) -> None:
    with changing_table(room_id) as table:
        SeatLink.objects.filter(member=table.member(user_id)).delete()


def find(token: str) -> SeatLink:
    if link := SeatLink.objects.filter(digest=_digest(token)).select_related("member").first():
        return link
    raise ClosedError(_("This link was cancelled or replaced, or a part of it is missing."))


def look(link: SeatLink, user: User | None) -> tuple[LiveTable, Member]:
    """The seat that `user` would get, with nothing changed."""
    table = read_table(link.member.room_id)
    return table, _seat_for(table, link, user)


def use(token: str, user: User, *, is_new: bool) -> None:
    """A guest who `is_new`, made for this, also gets the settings, which may be how they hear."""
    with changing_table(find(token).member.room_id) as table:
        link = find(token)  # Under the lock, as another browser may have been quicker.
        giver = _seat_for(table, link, user)
        assert giver.user is not None
        link.is_used = True
        link.save(update_fields=["is_used"])
        if is_new:
            for name in PREFERENCE_FIELDS:
                setattr(user, name, getattr(giver.user, name))
            user.save(update_fields=PREFERENCE_FIELDS)
        taker = moving.move(table, giver, user, Parting.CARRIED)
        blocked = table.room.members.filter(user__blocked_by__blocker=giver.user)
        unwanted = {*taker.muted_ids, *giver.muted_ids, *blocked.values_list("pk", flat=True)}
        taker.muted_ids = sorted(unwanted - {taker.pk})
        taker.save(update_fields=["muted_ids"])


def _seat_for(table: LiveTable, link: SeatLink, user: User | None) -> Member:
    if link.is_used:
        raise ClosedError(_("This link has been used, and it works only once."))
    if link.has_expired:
        raise ClosedError(
            _("This link is over %(minutes)d minutes old.") % {"minutes": LINK_MINUTES}
        )
    seat = next((person for person in table.people if person.pk == link.member_id), None)
    if seat is None:
        raise ClosedError(_("Whoever made this link is no longer in the room."))
    if not seat.is_guest:
        raise ClosedError(_("This seat now belongs to an account. Sign in to reach it."))
    if user and user.pk == seat.user_id:
        raise RefusedError(_("This browser has the seat already. Open the link in the other one."))
    moving.check_may_take(table, seat, user)
    return seat


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
