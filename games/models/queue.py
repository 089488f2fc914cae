from django.conf import settings
from django.db import models
from django.utils import timezone

# The turn timers of the two queues.
STANDARD_SECONDS = 20
BY_EAR_SECONDS = 30


class QueueLock(models.Model):
    """A single row. Holding it is what keeps a person in one queue or ranked game at a time."""

    def __str__(self) -> str:
        return "queue lock"


class Proposal(models.Model):
    """A table that is dealt once everyone at it has confirmed. Bots take any spare seats."""

    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"proposal {self.pk}"


class Ticket(models.Model):
    """One person's place in the ranked queue."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="ticket"
    )
    turn_seconds = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    is_provisional = models.BooleanField()
    joined_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)
    # They turned down a table with bots, and are not asked to another.
    people_only = models.BooleanField(default=False)
    # The last table proposed to them was not dealt.
    let_down = models.BooleanField(default=False)
    proposal = models.ForeignKey(Proposal, models.SET_NULL, null=True, related_name="tickets")
    confirmed = models.BooleanField(default=False)

    class Meta:
        ordering = ["joined_at"]

    def __str__(self) -> str:
        return f"ticket {self.pk}"
