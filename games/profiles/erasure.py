"""Takes a person's name and words out of the games, and leaves the games whole."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from games.live.broadcast import publish
from games.live.table import locked_table
from games.models import ChatMessage
from games.ranked import queue
from games.rooms import membership


def erase_player(user: User, **kwargs: Any) -> None:
    queue.leave(user)
    names = {user.name, *user.seats.values_list("name", flat=True)} - {""}
    user.seats.update(name="")
    user.uploads.all().delete()
    ChatMessage.objects.filter(author__user=user).delete()
    for room_id in user.memberships.order_by("room_id").values_list("room_id", flat=True):
        with locked_table(room_id) as table:
            if member := table.find(user.pk):
                membership.depart(table, member)
            # A room is named after whoever opened it, unless they chose otherwise.
            if any(name.casefold() in table.room.name.casefold() for name in names):
                table.room.name = _("A table")
                table.room.save(update_fields=["name"])
            publish(table)
    user.memberships.update(name="")
