"""The home page, a room's page, and its buttons."""
