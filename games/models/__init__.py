from games.models.chat import ChatMessage, Reaction
from games.models.game import Audience, Cause, Game, Player, StoredMove
from games.models.pulse import Pulse
from games.models.queue import Proposal, QueueLock, Ticket
from games.models.rating import Rating, RatingChange
from games.models.room import ChatMode, Member, OnTimeout, Room, TableRules

__all__ = [
    "Audience",
    "Cause",
    "ChatMessage",
    "ChatMode",
    "Game",
    "Member",
    "OnTimeout",
    "Player",
    "Proposal",
    "Pulse",
    "QueueLock",
    "Rating",
    "RatingChange",
    "Reaction",
    "Room",
    "StoredMove",
    "TableRules",
    "Ticket",
]
