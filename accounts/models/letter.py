from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """One mail, from when it is written until a day after it was last tried."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        REFUSED = "refused"
        GIVEN_UP = "given_up"

    to = models.EmailField(db_index=True)
    subject = models.TextField()
    # Sealed, as it may hold a link that resets a password, and emptied once it is not needed.
    body = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    failures = models.PositiveSmallIntegerField(default=0)
    written_at = models.DateTimeField(default=timezone.now)
    # When a worker may next take it up.
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=models.Q(state="waiting"), name="letters_due")
        ]

    def __str__(self) -> str:
        return self.subject
