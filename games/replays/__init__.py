"""Finished games: who may see them, rebuilding them, and their records in and out."""
