class RefusedError(Exception):
    """A request that changes nothing. Its message is for the person who made it."""


class ForbiddenError(RefusedError):
    """Refused because of who is asking."""
