"""Watching, sharing and uploading a finished game."""
