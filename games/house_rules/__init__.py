"""Choosing rules in a form, and the sets of them that people save and share."""
