"""Whose site this is: About, Privacy and Conduct."""
