"""A room on a TV."""
