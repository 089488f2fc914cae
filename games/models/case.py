from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Sanction
from games.models.game import Game
from games.models.room import Room

MAX_COMMENT_LENGTH = 500


class Case(models.Model):
    """The reports about one person. That person's row is its lock."""

    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="cases")
    opened_at = models.DateTimeField(default=timezone.now)
    # Whoever has claimed it, and then whoever resolved it.
    handler = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    claimed_at = models.DateTimeField(null=True)
    resolved_at = models.DateTimeField(null=True)
    sanction = models.ForeignKey(Sanction, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject"], condition=models.Q(resolved_at=None), name="one_open_case"
            )
        ]

    def __str__(self) -> str:
        return _("Case %(number)d") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("mod_case", args=[self.pk])


class Topic(models.TextChoices):
    PERSON = "person", _("The player")
    MESSAGE = "message", _("A message")
    ROOM_NAME = "room_name", _("A room’s name")
    VOICE_CALL = "voice_call", _("A room’s voice call")
    MEETINGS = "meetings", _("Meets one player far more than chance")
    FAVOURS = "favours", _("Games given up in one player’s favour")


class Ground(models.TextChoices):
    ABUSE = "abuse", _("Abuse or threats")
    SPAM = "spam", _("Spam")
    NAME = "name", _("An offensive name")
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Spoiling games")
    OTHER = "other", _("Something else")


class Report(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="reports")
    # None for the fair-play check's.
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="reports"
    )
    topic = models.CharField(max_length=10, choices=Topic)
    ground = models.CharField(max_length=10, choices=Ground)
    comment = models.TextField(max_length=MAX_COMMENT_LENGTH, blank=True)
    room = models.ForeignKey(Room, models.PROTECT, null=True, related_name="reports")
    games = models.ManyToManyField(Game, related_name="reports")
    # The other half of a pair that the fair-play check flagged.
    partner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Copies of names, chat and figures, which outlive what they were copied from.
    evidence = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_ground_display()
