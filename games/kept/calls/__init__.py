"""Calling the table: telling a room's people that a game is gathering, and their answers."""
