from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.game import Game
from games.models.room import Member, Room

MAX_CHAT_LENGTH = 200


class Reaction(models.TextChoices):
    WELL_PLAYED = "👏", _("Well played")
    LAUGH = "😂", _("Ha ha")
    OH_NO = "😱", _("Oh no")
    SORRY = "🙏", _("Sorry")
    GOOD_GAME = "🤝", _("Good game")


class ChatMessage(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="messages")
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    # Set when a spectator wrote it: those still playing that game are not shown it.
    watching = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    # Deleted by a moderator, who can still read and restore it.
    is_hidden = models.BooleanField(default=False)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Its time on the site counts from here. It is later than `sent_at` for chat that was written
    # before the site deleted any.
    kept_from = models.DateTimeField(default=timezone.now, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.text
