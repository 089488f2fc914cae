"""Reads a list of entrants from pasted text, CSV or xlsx: all of it, or none and the reason."""

from tournaments.roster.entrants import Entrant, read_roster
from tournaments.roster.errors import RosterError
from tournaments.roster.sheets import MAX_FILE_BYTES

__all__ = ["MAX_FILE_BYTES", "Entrant", "RosterError", "read_roster"]
