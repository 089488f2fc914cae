"""Clubs: who belongs, their rooms, and the season."""
