"""Reads a list of entrants from pasted text, CSV or xlsx, and accounts for every row of it."""

from tournaments.roster.entrants import Entrant
from tournaments.roster.errors import RosterError
from tournaments.roster.reading import MAX_FILE_BYTES, Choices, Reading, read_list, read_roster

__all__ = [
    "MAX_FILE_BYTES",
    "Choices",
    "Entrant",
    "Reading",
    "RosterError",
    "read_list",
    "read_roster",
]
