"""A room that lasts: its owner, its people, their record, and calling them to the table."""
