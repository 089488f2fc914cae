from django.db import models
from django.utils import timezone

from games.models.room import Room


class SeasonStart(models.Model):
    """Where a room's owner drew a line under its record. The first season needs no row."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="season_starts")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at"]

    def __str__(self) -> str:
        return f"season from {self.at}"


class LineMerge(models.Model):
    """What it takes to undo an owner's merging of a guest's line into another."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="line_merges")
    # The guest's rows, and their `Regular` as it was.
    member_ids = models.JSONField()
    joined_at = models.DateTimeField()
    has_left = models.BooleanField()
    came_from_lobby = models.BooleanField()
    # The same of the line that they were merged into.
    other_joined_at = models.DateTimeField()
    other_came_from_lobby = models.BooleanField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"merge {self.pk}"
