"""Puzzles: endings with one right card, and a player's own blunders."""
