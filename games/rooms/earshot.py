"""A message is for those who could be in its room when it was written."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import SanctionKind, User
from games.models import ChatMessage, Member, Room
from games.rooms.keepers import keeper_of


def messages_for(room: Room, user: User) -> QuerySet[ChatMessage]:
    """Whether they are in the room, have left it, or have never been."""
    room = room.home
    member = room.members.filter(user=user).first()
    return _without(room, unheard_by(room, user, member))


def messages_for_member(room: Room, member: Member) -> QuerySet[ChatMessage]:
    """For one who is in the room now."""
    return _without(room, member.unheard)


def _without(room: Room, unheard: list[list[str]]) -> QuerySet[ChatMessage]:
    messages = room.messages.all()
    for span in unheard:
        messages = messages.exclude(sent_at__range=span)
    return messages


def unheard_by(room: Room, user: User, member: Member | None) -> list[list[str]]:
    """`Member.unheard`, as it would be if they came in now."""
    earlier: list[list[str]] = member.unheard if member else []
    if (member and member.left_at is None) or not room.messages.exists():
        return earlier
    span = member.left_at if member else room.created_at, _kept_out_until(room, user, member)
    if not room.messages.filter(sent_at__range=span).exists():
        return earlier
    return [*earlier, [str(time) for time in span]]


def _kept_out_until(room: Room, user: User, member: Member | None) -> datetime:
    now = timezone.now()
    times = [room.created_at, room.widened_at, member.barred_until if member else None]
    # Someone new to a kept room is not shown what its people said on earlier evenings.
    if room.is_kept and member is None:
        times.append(room.evening_began_at)
    if room.accounts_only:
        times.append(now if user.is_guest else user.date_joined)
    at_the_door = Q(user=room.owner_id) if room.is_kept else Q(is_host=True)
    is_blocked = room.members.filter(at_the_door, user__blocks__blocked=user).exists()
    is_banned = member and member.regular and member.regular.is_banned
    if is_blocked or is_banned or (room.is_locked and member is None):
        times.append(now)
    for suspension in user.sanctions.filter(kind=SanctionKind.SUSPENSION):
        times.append(suspension.lifted_at or suspension.expires_at or now)
    return min(now, max(filter(None, [*times, keeper_of(room).excluded_until(room, user)])))


def note_widening(room: Room) -> None:
    """Call under the room's lock, when it opens to anyone whom it kept out."""
    room.widened_at = timezone.now()
    room.save(update_fields=["widened_at"])
