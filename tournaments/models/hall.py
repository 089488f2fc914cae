"""An evening with real cards: the code that is shown in its hall, and what players send in."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.formats.scoring import Finish
from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.round import Table

HALL_CODE_LENGTH = 6


class Hall(models.Model):
    """Knowing its code shows that someone is in the room, as the event's address does not."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="hall")
    code = models.CharField(max_length=HALL_CODE_LENGTH, unique=True)

    def __str__(self) -> str:
        return str(self.event)

    def get_absolute_url(self) -> str:
        return reverse("hall_door", args=[self.code])


class Verdict(models.TextChoices):
    WAITING = "waiting"
    CONFIRMED = "confirmed"
    TURNED_DOWN = "turned_down"


class SentResult(models.Model):
    """What a player says of a game. No score is ever worked out from it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sent_results")
    number = models.PositiveSmallIntegerField()
    # As in `Result`.
    finishes = models.JSONField()
    # Who sat there when it was sent: see `events.lineups`.
    lineup = models.TextField()
    # The name that was chosen on the phone, which nothing proves.
    sender = models.ForeignKey(Entry, models.CASCADE, related_name="sent_results")
    # A random mark that the sender's browser keeps for this event only.
    phone = models.CharField(max_length=32)
    verdict = models.CharField(max_length=12, choices=Verdict, default=Verdict.WAITING)
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return _("Game %(number)d") % {"number": self.number}

    @property
    def outcome(self) -> list[Finish]:
        return [Finish(*finish) for finish in self.finishes]
