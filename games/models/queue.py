from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

# The turn timers of the two queues.
STANDARD_SECONDS = 20
BY_EAR_SECONDS = 30
RESERVE_SECONDS = 30


class QueueLock(models.Model):
    """A single row. Holding it is what keeps a person in one queue or ranked game at a time."""

    def __str__(self) -> str:
        return "queue lock"


class Proposal(models.Model):
    """A table that is dealt once everyone at it has confirmed. Bots take any spare seats."""

    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"proposal {self.pk}"


class Setback(models.TextChoices):
    """Why the last table proposed to someone was not dealt."""

    UNCONFIRMED = "unconfirmed"
    LEFT = "left"
    DECLINED = "declined"
    # It was they who were away.
    MISSED = "missed"
    # Such as a block, of which nobody is told.
    UNSTATED = "unstated"


class Tickets(models.QuerySet["Ticket"]):
    def present(self, grace: timedelta = timedelta()) -> "Tickets":
        """Those whose page is answering, and has not been left for longer than `grace`."""
        now = timezone.now()
        heard = self.filter(seen_at__gte=now - timedelta(seconds=settings.OFFLINE_AFTER_SECONDS))
        return heard.exclude(left_page_at__lte=now - grace)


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
    left_page_at = models.DateTimeField(null=True)
    # They turned down a table with bots, and are not asked to another.
    people_only = models.BooleanField(default=False)
    setback = models.CharField(max_length=12, choices=Setback, blank=True)
    proposal = models.ForeignKey(Proposal, models.SET_NULL, null=True, related_name="tickets")
    confirmed = models.BooleanField(default=False)

    objects = Tickets.as_manager()

    class Meta:
        ordering = ["joined_at"]

    def __str__(self) -> str:
        return f"ticket {self.pk}"
