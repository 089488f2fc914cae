"""The ranking of bots, and the pages of those who write one."""
