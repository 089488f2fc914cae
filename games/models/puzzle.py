from django.conf import settings
from django.db import models
from django.utils import timezone


class PuzzleAttempt(models.Model):
    """One person at one puzzle. It holds what their level needs, whatever becomes of the set."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # A puzzle's key, or for one of their own blunders its game's key, a slash and its move.
    key = models.CharField(max_length=60)
    # None for a blunder, which does not move their level.
    difficulty = models.PositiveSmallIntegerField(null=True)
    # The first try, which never changes.
    was_right = models.BooleanField()
    first_at = models.DateTimeField(default=timezone.now)
    # The latest go: the cards tried, the latest last, and whether they asked for the answer.
    tried = models.JSONField(default=list)
    was_shown = models.BooleanField(default=False)
    last_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="one_attempt_a_puzzle")]

    def __str__(self) -> str:
        return self.key
