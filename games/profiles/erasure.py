"""Takes a person's name and words out of the games, and leaves the games whole."""

from typing import Any

from accounts.models import User
from games.coach import personal_data as reviews
from games.live.changes import changing_table
from games.live.redrawing import changing, lock_rooms_of
from games.models import Career, ChatMessage, Game, room_names
from games.ranked import queue
from games.rooms import membership


def erase_player(user: User, **kwargs: Any) -> None:
    """Runs inside the deletion's transaction."""
    queue.leave(user)
    lock_rooms_of(user)
    with changing(user) as room_ids:
        user.named_rooms.update(name=room_names.NEUTRAL, has_default_name=True, named_by=None)
        Career.forget(Game.objects.filter(players__user=user))
        user.seats.update(name="")
        user.memberships.update(name="", asks_to_be=None)
        reviews.erase(user)
        user.uploads.all().delete()
        ChatMessage.objects.filter(author__user=user).delete()
        for room_id in room_ids:
            with changing_table(room_id) as table:
                if member := table.find(user.pk):
                    membership.depart(table, member)
