"""A person's tries, the level that follows from them, and the puzzle that comes next."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine import Card, Refusal, parse_card
from games.errors import RefusedError
from games.models import PuzzleAttempt
from games.puzzles.endings.collection import shipped
from games.puzzles.endings.levels import level_after
from games.puzzles.exercises import Exercise


class Progress(NamedTuple):
    """From someone's attempts at the site's puzzles, in the order of their first tries."""

    attempts: Sequence[PuzzleAttempt]

    @property
    def level(self) -> float:
        return level_after((each.difficulty or 0, each.was_right) for each in self.attempts)

    @property
    def right_first_time(self) -> int:
        return sum(each.was_right for each in self.attempts)

    def change_at(self, key: str) -> tuple[float, float]:
        """The level before and after their first try at that puzzle."""
        at = [each.key for each in self.attempts].index(key)
        return Progress(self.attempts[:at]).level, Progress(self.attempts[: at + 1]).level

    @property
    def next_key(self) -> str:
        """The new puzzle nearest to their level, or with none left, the one played longest ago."""
        puzzles, level = shipped(), self.level
        played = {each.key: each.last_at for each in self.attempts if each.key in puzzles}
        if new := [key for key in puzzles if key not in played]:
            return min(new, key=lambda key: abs(puzzles[key].difficulty - level))
        return min(played, key=played.__getitem__)


def progress_of(person: User) -> Progress:
    if not person.pk:
        return Progress(())
    rated = PuzzleAttempt.objects.filter(user=person, difficulty__isnull=False)
    return Progress(list(rated.defer("tried").order_by("first_at", "pk")))


def attempt_at(person: User, key: str) -> PuzzleAttempt | None:
    return PuzzleAttempt.objects.filter(user=person, key=key).first() if person.pk else None


def results_at_blunders(person: User) -> dict[str, bool]:
    """Whether the first try was right, by key."""
    rows = PuzzleAttempt.objects.filter(user=person.pk or 0, difficulty=None)
    return dict(rows.values_list("key", "was_right"))


def is_over(attempt: PuzzleAttempt, exercise: Exercise) -> bool:
    return attempt.was_shown or any(card in exercise.right for card in attempt.tried)


def playable(exercise: Exercise, text: str) -> Card:
    view = exercise.sight.view
    try:
        card = parse_card(text)
    except ValueError:
        wording = _("That message has a missing or wrong “%(field)s”.")
        raise RefusedError(wording % {"field": "card"}) from None
    if card not in view.playable:
        refusal = view.why_not_playable if card in view.hand else None
        raise RefusedError(_((refusal or Refusal.NOT_HELD).value))
    return card


@transaction.atomic
def record(person: User, exercise: Exercise, card: Card | None) -> None:
    """With no card, they ask for the answer. A card after the end begins another go."""
    first = {"difficulty": exercise.difficulty, "was_right": card in exercise.right}
    rows = PuzzleAttempt.objects.select_for_update()
    attempt, _is_new = rows.get_or_create(user=person, key=exercise.key, defaults=first)
    if card:
        earlier = [] if is_over(attempt, exercise) else attempt.tried
        attempt.tried = [*(each for each in earlier if each != card), card]
        attempt.was_shown = False
    elif not is_over(attempt, exercise):
        attempt.was_shown = True
    attempt.last_at = timezone.now()
    attempt.save(update_fields=["tried", "was_shown", "last_at"])
