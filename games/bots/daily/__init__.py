"""The pure part of the daily deal: its opponent, a hand's replies, and the choice of a deal."""
