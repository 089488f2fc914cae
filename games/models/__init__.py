from games.models.bot_table import BotTable
from games.models.career import Career
from games.models.case import Case, Ground, Report, Topic
from games.models.chat import ChatMessage, Reaction
from games.models.controller import Controller
from games.models.daily import DailyEntry, DailyHand
from games.models.game import Audience, Cause, Game, Player, StoredMove
from games.models.gathering import Gathering, GatheringAnswer
from games.models.ladder import Challenge, LadderEntry, LadderTally
from games.models.measure import Measure
from games.models.notification import Notification, NotificationChoices, Push, PushSubscription
from games.models.offline import Arrival, FormerKey
from games.models.post import Post
from games.models.pulse import Holdup, Pulse
from games.models.puzzle import PuzzleAttempt
from games.models.queue import Proposal, QueueLock, Ticket
from games.models.rating import Rating, RatingChange, Refund
from games.models.receipts import Receipts
from games.models.regular import Regular
from games.models.review import Review
from games.models.room import ChatMode, HostsChoice, Member, OnTimeout, Parting, Room, TableRules
from games.models.saved_rules import SavedRules
from games.models.screen import DisplayLink, Screen
from games.models.season import LineMerge, SeasonStart
from games.models.seat import ClaimOutcome, SeatClaim, SeatLink

__all__ = [
    "Arrival",
    "Audience",
    "BotTable",
    "Career",
    "Case",
    "Cause",
    "Challenge",
    "ChatMessage",
    "ChatMode",
    "ClaimOutcome",
    "Controller",
    "DailyEntry",
    "DailyHand",
    "DisplayLink",
    "FormerKey",
    "Game",
    "Gathering",
    "GatheringAnswer",
    "Ground",
    "Holdup",
    "HostsChoice",
    "LadderEntry",
    "LadderTally",
    "LineMerge",
    "Measure",
    "Member",
    "Notification",
    "NotificationChoices",
    "OnTimeout",
    "Parting",
    "Player",
    "Post",
    "Proposal",
    "Pulse",
    "Push",
    "PushSubscription",
    "PuzzleAttempt",
    "QueueLock",
    "Rating",
    "RatingChange",
    "Reaction",
    "Receipts",
    "Refund",
    "Regular",
    "Report",
    "Review",
    "Room",
    "SavedRules",
    "Screen",
    "SeasonStart",
    "SeatClaim",
    "SeatLink",
    "StoredMove",
    "TableRules",
    "Ticket",
    "Topic",
]
