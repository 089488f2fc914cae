"""The moderators' console, under /mod/."""
