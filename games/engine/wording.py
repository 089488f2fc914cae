def gettext_noop(message: str) -> str:
    """Marks a message for `makemessages`. The caller translates it, as this package cannot."""
    return message
