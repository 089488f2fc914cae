from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _


class RefusedError(Exception):
    """A request that changes nothing. Its message is for the person who made it."""

    status = 409


class ForbiddenError(RefusedError):
    """Refused because of who is asking."""

    status = 403


class ClosedError(RefusedError):
    """Nobody can come into this room any more."""

    status = 410


class OvertakenError(RefusedError):
    """What a form showed has since changed. It may be sent again with the `newer` values."""

    def __init__(self, message: str, newer: dict[str, object]) -> None:
        super().__init__(message)
        self.newer = newer


def check_unchanged(row: object, names: Iterable[str], read: Mapping[str, object] | None) -> None:
    """Under a row's lock: that these fields are still as they were `read` just before it."""
    if read and any(getattr(row, name) != read[name] for name in names):
        raise RefusedError(_("Someone else saved this at the same moment. Save again."))
