from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game


class Arrival(models.Model):
    """That a game played offline has been received. It outlasts the game, which comes only once."""

    # Chosen at random by the device.
    id = models.CharField(primary_key=True, max_length=32)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="arrival")
    # Played before the site knew who was playing.
    by_a_visitor = models.BooleanField(default=False)
    # While the game is nobody's: the key of the guest who held it until somebody signed in.
    left_by = models.CharField(max_length=24, blank=True)
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["left_by"], condition=~models.Q(left_by=""), name="unclaimed")
        ]

    def __str__(self) -> str:
        return self.id


class FormerKey(models.Model):
    """A guest who became this account. A device may still keep games under their key."""

    key = models.CharField(primary_key=True, max_length=24)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="former_keys"
    )

    def __str__(self) -> str:
        return self.key
