from django.db import models
from django.utils import timezone

from games.models.game import Game


class Review(models.Model):
    """The coach's look at one seat of one finished game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviews")
    seat = models.PositiveSmallIntegerField()
    # How many of the seat's turns are to be judged.
    turns = models.PositiveSmallIntegerField()
    # For each so far: the move's number, and then the fields of its `Judgement`.
    judged = models.JSONField(default=list)
    # How many of the player's own choices mattered. None until every card has its risk.
    choices = models.PositiveSmallIntegerField(null=True)
    # Those that were wrong, each with its move, played, better, kind, cost and is_solved.
    mistakes = models.JSONField(default=list)
    # Asked for among many, so it gives way to one that somebody is watching.
    can_wait = models.BooleanField(default=False)
    # When a worker may next take it up. None once it is finished.
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_review_a_seat")]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="reviews_due"
            )
        ]

    def __str__(self) -> str:
        return f"seat {self.seat}"
