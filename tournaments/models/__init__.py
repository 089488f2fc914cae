from tournaments.models.club import Announcement, Club, ClubRoom, Joining, Membership, Role
from tournaments.models.club_player import ClubPlayer, MergedBy
from tournaments.models.entry import Entry, EntryStatus, Penalty
from tournaments.models.event import Event, Format, Seeding, Status, Venue
from tournaments.models.hall import Hall, SentResult, Verdict
from tournaments.models.listed_row import ListedRow
from tournaments.models.log import Deed, LogLine
from tournaments.models.round import Result, Round, Seat, Table
from tournaments.models.season import Season, SeasonChoice
from tournaments.models.series import Series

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
    "Hall",
    "Joining",
    "ListedRow",
    "LogLine",
    "Membership",
    "MergedBy",
    "Penalty",
    "Result",
    "Role",
    "Round",
    "Season",
    "SeasonChoice",
    "Seat",
    "Seeding",
    "SentResult",
    "Series",
    "Status",
    "Table",
    "Venue",
    "Verdict",
]
