from games.models.chat import ChatMessage, Reaction
from games.models.game import Cause, Game, Player, StoredMove
from games.models.pulse import Pulse
from games.models.room import ChatMode, Member, OnTimeout, Room

__all__ = [
    "Cause",
    "ChatMessage",
    "ChatMode",
    "Game",
    "Member",
    "OnTimeout",
    "Player",
    "Pulse",
    "Reaction",
    "Room",
    "StoredMove",
]
