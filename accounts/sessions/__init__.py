"""How long a browser stays known, and what it may keep."""
