"""Where another app has the last word on a room: its club's, or its event's.

A kind of room says that it has a keeper, and the app appoints one. Until it does, nobody gets in.
"""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import ForbiddenError
from games.models import Game, Room


class Keeper:
    """Says no to everything, so that a method which a keeper leaves out lets nobody in."""

    def check_admission(self, room: Room, user: User | None) -> None:
        """`user` is None for a visitor who has no name yet."""
        raise ForbiddenError(_("This room is not open to you."))

    def check_looking_on(self, room: Room, moderator: User) -> None:
        """Before the console shows the table."""
        raise ForbiddenError(_("This room is not open to you."))

    def check_intervening(self, room: Room, moderator: User) -> None:
        raise ForbiddenError(_("You do not moderate this room."))

    def excluded_until(self, room: Room, user: User) -> datetime | None:
        """They may read no chat from before this."""
        return timezone.now()

    def vouches_for(self, game: Game, user: User) -> bool:
        """Whether they may open the replay of this private game, in which they did not play."""
        return False

    def rooms_moderated_by(self, user: User) -> Q | None:
        """For someone who is not staff."""
        return None


class OpenDoor(Keeper):
    """Adds nothing to the room's own checks."""

    def check_admission(self, room: Room, user: User | None) -> None:
        pass

    def check_looking_on(self, room: Room, moderator: User) -> None:
        pass

    def check_intervening(self, room: Room, moderator: User) -> None:
        pass

    def excluded_until(self, room: Room, user: User) -> datetime | None:
        return None


APPOINTED: dict[str, Keeper] = {}


def appoint(kind_name: str, keeper: Keeper) -> None:
    APPOINTED[kind_name] = keeper


def keeper_of(room: Room) -> Keeper:
    return APPOINTED.get(room.kind_name, Keeper()) if room.kind.has_keeper else OpenDoor()
