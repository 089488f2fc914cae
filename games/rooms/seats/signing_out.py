"""What becomes of a guest's rooms when they sign out."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.display.names import isolated
from games.live.table import read_table
from games.rooms import membership, regulars


def _rooms_of(user: User) -> list[int]:
    return list(user.memberships.filter(left_at=None).values_list("room", flat=True))


def weigh(user: User, **kwargs: Any) -> list[str]:
    lines = []
    for table in map(read_table, _rooms_of(user)):
        member, deal = table.find(user.pk), table.running
        if member and deal and deal.still_plays(member) and not table.room.kind.is_scripted:
            wording = _("You leave “%(room)s”, and lose the game that you are playing there.")
        else:
            wording = _("You leave “%(room)s”.")
        lines.append(wording % {"room": isolated(table.room.title)})
    if regulars.memberships_of(user).filter(room__is_kept=True, room__is_public=False).exists():
        lines.append(
            _(
                "Your record in a private room that is kept stays. To have it back, pick your "
                "name at that room’s door, and its owner or a co-host must agree."
            )
        )
    return list(dict.fromkeys(lines))


def leave_rooms(user: User, **kwargs: Any) -> None:
    for room_id in _rooms_of(user):
        membership.leave(room_id, user.pk, is_alone=True)
