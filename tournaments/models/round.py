"""The bracket: rounds, their tables, who sits at each, and what came of it."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models import Game, Member, Room
from tournaments.formats.scoring import Finish, GameResult
from tournaments.models.entry import Entry
from tournaments.models.event import Event


class Round(models.Model):
    """Until it is released it is a draft, which only organisers see."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    is_knockout = models.BooleanField(default=False)
    is_final = models.BooleanField(default=False)
    # In duplicate, a record with no moves for each game. It holds every hand: never show it.
    deals = models.JSONField(default=list, editable=False)
    released_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return _("Final") if self.is_final else _("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("event_round", args=[self.event.key, self.number])

    @property
    def is_being_played(self) -> bool:
        return self.released_at is not None and self.finished_at is None


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    # How many go through to the next round of a knockout.
    advancing = models.PositiveSmallIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)

    # The rest is for online play.
    room = models.OneToOneField(Room, models.PROTECT, null=True, related_name="event_table")
    # The game that has been dealt and not yet collected, and the entry id for each of its seats.
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    lineup = models.JSONField(default=list)
    # When the wait for the players of the next game began.
    waiting_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")
        ]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="seats")
    position = models.PositiveSmallIntegerField()
    # Has left, or never came, and forfeits the games still to be played here.
    is_absent = models.BooleanField(default=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["table", "entry"], name="one_seat_an_entry")]

    def __str__(self) -> str:
        return str(self.entry)


class Result(models.Model):
    """One game at one table. A correction replaces the row, and the log keeps both orders."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="results")
    number = models.PositiveSmallIntegerField()
    # [entry id, place, lost] for each seat: see `formats.scoring.Finish`.
    finishes = models.JSONField()
    was_played = models.BooleanField(default=True)
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="event_result")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_result_a_game")
        ]

    def __str__(self) -> str:
        return _("Game %(number)d") % {"number": self.number}

    @property
    def outcome(self) -> GameResult:
        return GameResult(self.number, tuple(Finish(*f) for f in self.finishes), self.was_played)
