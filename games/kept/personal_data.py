"""A person's kept rooms: exported, and passed on or closed when their account is deleted."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.display.names import isolated
from games.kept import owning, telling
from games.live.changes import changing_table
from games.models import Room
from games.rooms import opening


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    rows = user.memberships.filter(room__is_kept=True, regular__isnull=False)
    return {
        "kept_rooms": [
            {
                "room": row.room.name,
                "role": "owner" if row.room.owner_id == user.pk else "co-host" * row.is_cohost,
                "joined_at": row.regular.joined_at,
                "has_left": row.regular.has_left,
                "waits_to_be_confirmed": row.asks_to_be_id is not None,
                "was_removed": row.regular.is_banned,
                "pinned_call": row.room.voice_url * (row.room.voice_pinned_by_id == user.pk),
            }
            for row in rows.select_related("room", "regular")
            if row.regular
        ]
    }


def _heir_of(room: Room) -> User | None:
    """The co-host who has been there longest, and has space for it."""
    cohosts = User.objects.filter(memberships__room=room, memberships__is_cohost=True)
    ordered = cohosts.exclude(owned_rooms=room).order_by("memberships__regular__joined_at")
    return next((each for each in ordered if opening.has_space_for_a_room(each)), None)


def weigh(user: User, **kwargs: Any) -> list[str]:
    lines = []
    for room in opening.kept_by(user):
        heir = _heir_of(room)
        passes = _("Your room “%(room)s” passes to its co-host %(name)s.")
        wording = passes if heir else _("Your room “%(room)s” is deleted, as it has no co-host.")
        lines.append(wording % {"room": isolated(room.title), "name": heir and isolated(heir.name)})
    return lines


def erase(user: User, **kwargs: Any) -> None:
    """Runs inside the deletion's transaction. People who are in a room may finish their evening."""
    for room_id in Room.objects.filter(voice_pinned_by=user).values_list("pk", flat=True):
        with changing_table(room_id) as table:
            table.room.voice_url, table.room.voice_pinned_by = "", None
            table.room.save(update_fields=["voice_url", "voice_pinned_by"])
    for room_id in opening.kept_by(user).values_list("pk", flat=True):
        with changing_table(room_id) as table:
            if heir := _heir_of(table.room):
                owning.pass_to(table, heir)
                telling.of_a_role(table.room, heir)
            elif table.people:
                owning.stop_keeping(table)
            else:
                owning.close(table)
    user.owned_rooms.update(owner=None)
    user.memberships.update(is_cohost=False)
