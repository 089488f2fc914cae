"""Turns what one person may see into HTML fragments and sentences. It is never given a `State`."""
