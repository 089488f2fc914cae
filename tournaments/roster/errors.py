class RosterError(ValueError):
    """Its message tells the organiser what is wrong with their list, and what to do."""


class TextError(RosterError):
    """Another encoding or separator might read it."""
