from tournaments.models.club import Announcement, Club, ClubRoom, Joining, Membership, Role
from tournaments.models.club_player import ClubPlayer, MergedBy
from tournaments.models.entry import Entry, EntryStatus, Penalty
from tournaments.models.event import Event, Format, Seeding, Status, Venue
from tournaments.models.log import Deed, LogLine
from tournaments.models.round import Result, Round, Seat, Table

__all__ = [
    "Announcement",
    "Club",
    "ClubPlayer",
    "ClubRoom",
    "Deed",
    "Entry",
    "EntryStatus",
    "Event",
    "Format",
    "Joining",
    "LogLine",
    "Membership",
    "MergedBy",
    "Penalty",
    "Result",
    "Role",
    "Round",
    "Seat",
    "Seeding",
    "Status",
    "Table",
    "Venue",
]
