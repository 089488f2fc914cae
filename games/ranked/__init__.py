"""Ranked play: the queue, the rating ledger and the leaderboard."""
