"""Bots that look ahead. Importing any module here loads numba, which a web process must not."""
