"""Pasting or uploading a list of entrants, and its preview."""
