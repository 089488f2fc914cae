"""The ranking of bots."""
