from django.db import models
from django.utils import timezone

from games.models.room import Member


class Measure(models.Model):
    """What a moderator or a club organiser did to one member of a room, as that member is told.

    The staff log has it too, but cannot follow a guest into an account.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="measures")
    # A `StaffDeed`.
    deed = models.CharField(max_length=20)
    by_staff = models.BooleanField()
    # Only of muting and removal. Other reasons are written for the log.
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-at", "-id"]

    def __str__(self) -> str:
        return self.deed
