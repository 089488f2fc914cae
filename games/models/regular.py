from django.db import models
from django.utils import timezone

from games.models.room import Room


class Regular(models.Model):
    """One of a room's people, whether or not they are in it now.

    They have a `Member`, which holds their name, for each browser or account that they came as.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="regulars")
    joined_at = models.DateTimeField(default=timezone.now)
    # They took themselves off the room's list. Coming in again puts them back.
    has_left = models.BooleanField(default=False)
    # The room was in the lobby when they first came, so its private past is not for them.
    came_from_lobby = models.BooleanField(default=False)
    # Removed for good.
    is_banned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"regular {self.pk}"
