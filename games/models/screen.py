"""A room on a TV: the link that its host makes, and the screens that have it open."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.room import Member, Room

DISPLAY_CODE_LENGTH = 8
MOST_SCREENS = 4
# Several roll calls. After that its web process is taken to have died.
_LOST_AFTER = timedelta(seconds=20)


class DisplayLink(models.Model):
    """Replacing one makes a new row, so nothing that knew the old one can hear of the room."""

    room = models.OneToOneField(Room, models.CASCADE, related_name="+")
    code = models.CharField(max_length=DISPLAY_CODE_LENGTH, unique=True)
    # Nobody else is shown the code, so that it can end when they are put out of the room.
    maker = models.ForeignKey(Member, models.CASCADE, related_name="+")
    language = models.CharField(max_length=10)

    def __str__(self) -> str:
        return f"display link of room {self.room_id}"

    def get_absolute_url(self) -> str:
        return reverse("tv", args=[self.code.lower()])


class ScreenQuerySet(models.QuerySet["Screen"]):
    def lost(self) -> "ScreenQuerySet":
        return self.filter(seen_at__lt=timezone.now() - _LOST_AFTER)

    def still_open(self) -> "ScreenQuerySet":
        return self.filter(seen_at__gte=timezone.now() - _LOST_AFTER)


class Screen(models.Model):
    """One open socket, in whichever process. It is not a user, and not a member."""

    link = models.ForeignKey(DisplayLink, models.CASCADE, related_name="screens")
    # Chosen by the page, so that its next socket takes the place of one that died unnoticed.
    page = models.CharField(max_length=20)
    seen_at = models.DateTimeField(default=timezone.now)

    objects = ScreenQuerySet.as_manager()

    def __str__(self) -> str:
        return f"screen of link {self.link_id}"
