"""Clubs and their events. It may import `games`; nothing but `config` imports it."""
