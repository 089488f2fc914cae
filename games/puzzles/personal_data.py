"""A person's attempts: carried into an account, exported, or erased."""

from typing import Any

from accounts.models import User
from games.models import PuzzleAttempt
from games.puzzles.attempts import progress_of

_EXPORTED = ("key", "difficulty", "was_right", "first_at", "tried", "was_shown", "last_at")


def adopt(guest: User, account: User, **kwargs: Any) -> None:
    """Where both have tried a puzzle, the earlier try was the first."""
    theirs = PuzzleAttempt.objects.filter(user=guest)
    began = dict(theirs.values_list("key", "first_at"))
    own = PuzzleAttempt.objects.filter(user=account)
    shared = own.filter(key__in=theirs.values("key"))
    own.filter(pk__in=[each.pk for each in shared if began[each.key] < each.first_at]).delete()
    theirs.exclude(key__in=own.values("key")).update(user=account)


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    attempts = PuzzleAttempt.objects.filter(user=user).order_by("first_at", "pk")
    level = round(progress_of(user).level, 1)
    return {"puzzles": {"level": level, "attempts": list(attempts.values(*_EXPORTED))}}


def erase(user: User, **kwargs: Any) -> None:
    PuzzleAttempt.objects.filter(user=user).delete()
