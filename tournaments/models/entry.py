from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models.club_player import ClubPlayer
from tournaments.models.event import Event


class EntryStatus(models.TextChoices):
    IN = "in", _("entered")
    WAITING = "waiting", _("waiting list")
    OUT = "out", _("withdrawn")


class Entry(models.Model):
    """Someone in an event. The row outlives withdrawing, and so do its results."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    # Who this is in the club's list: never a merged line. None for a bot, a deleted account, and
    # the spare entry of someone who turned out to be entered twice.
    club_player = models.ForeignKey(ClubPlayer, models.SET_NULL, null=True, related_name="entries")
    # The line that it had before any merge, and what a spare entry was: all that a split needs.
    entered_as = models.ForeignKey(
        ClubPlayer, models.SET_NULL, null=True, related_name="first_entries"
    )
    status_before_merge = models.CharField(max_length=10, choices=EntryStatus, blank=True)
    bot = models.CharField(max_length=40, blank=True)
    # Room for a number after a name that two people share. Emptied when the account is deleted.
    name = models.CharField(max_length=70, blank=True)
    status = models.CharField(max_length=10, choices=EntryStatus, default=EntryStatus.IN)
    checked_in = models.BooleanField(default=False)
    # False once an organiser has taken them out.
    may_rejoin = models.BooleanField(default=True)
    # From the organiser's list. `seed` is everyone's order, fixed at the start.
    given_seed = models.PositiveIntegerField(null=True)
    seed = models.PositiveIntegerField(null=True)
    # Set on the record of someone whose place and score a substitute has taken over.
    replaced_in = models.ForeignKey("self", models.CASCADE, null=True, related_name="predecessors")
    # While its player is marked as a cheat: the status to give back if the mark is lifted.
    status_before_mark = models.CharField(max_length=10, choices=EntryStatus, blank=True)
    # `Scorebook.places`, once the event has finished.
    final_rank = models.PositiveIntegerField(null=True)
    entered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["entered_at", "id"]
        indexes = [
            models.Index(
                fields=["user"],
                condition=~models.Q(status_before_mark=""),
                name="entries_of_cheats",
            )
        ]
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["event", "user"], name="one_entry_an_event"),
            models.UniqueConstraint(fields=["event", "club_player"], name="one_place_a_person"),
        ]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        return self.name or gettext("Deleted player")

    @property
    def is_disqualified(self) -> bool:
        return bool(self.status_before_mark)

    @property
    def is_in(self) -> bool:
        return self.status == EntryStatus.IN


class Penalty(models.Model):
    """Points taken off, or losses added, in the round that was being played."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    round = models.ForeignKey("tournaments.Round", models.CASCADE, related_name="penalties")
    amount = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        return self.reason
