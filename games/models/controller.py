"""Who plays a seat."""

from enum import Enum, auto

from games.models.room import OnTimeout, Room


class Controller(Enum):
    PERSON = auto()
    SITE_BOT = auto()
    # A bot account, which plays from its owner's machine.
    OUTSIDE_BOT = auto()
    # One of the site's bots, for a person whose time ran out or whose seat was handed to it.
    STAND_IN = auto()
    # Its player has left, been removed or forfeited. The seat drops when its turn comes.
    NOBODY = auto()

    @property
    def is_awaited(self) -> bool:
        """Whether the move must come from outside the server, and so has a clock."""
        return self in (Controller.PERSON, Controller.OUTSIDE_BOT)

    def after_timeout(self, room: Room) -> "Controller":
        has_stand_in = room.on_timeout != OnTimeout.DROP and room.kind.allows_stand_in
        is_covered = self is Controller.PERSON and has_stand_in
        return Controller.STAND_IN if is_covered else Controller.NOBODY
