from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import TableRules
from games.models.game import new_game_key
from tournaments.formats.knockout import ALL_BUT_THE_LAST
from tournaments.formats.league import MAX_ROUNDS
from tournaments.formats.scoring import Scoring
from tournaments.formats.tables import MAX_ENTRANTS
from tournaments.models.club import MAX_TEXT_LENGTH, Club

MAX_GAMES_PER_ROUND = 10
CHECK_IN_OPENS = timedelta(hours=1)
LIKELY_LENGTH = timedelta(hours=2)

SCORING_CHOICES = {
    Scoring.POINTS.value: _("Points by place"),
    Scoring.LOSSES.value: _("Fewest losses"),
}
ADVANCING_CHOICES = {
    1: _("The winner"),
    2: _("The best two"),
    3: _("The best three"),
    4: _("The best four"),
    ALL_BUT_THE_LAST: _("All but the last"),
}
BREAK_CHOICES = {
    0: _("On an organiser’s word"),
    20: _("After 20 s"),
    60: _("After 1 minute"),
    300: _("After 5 minutes"),
}
GRACE_CHOICES = {1: _("1 minute"), 2: _("2 minutes"), 5: _("5 minutes"), 10: _("10 minutes")}


class Venue(models.TextChoices):
    ONLINE = "online", _("Online")
    CARDS = "cards", _("With real cards")


class Format(models.TextChoices):
    LEAGUE = "league", _("League")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")


class Seeding(models.TextChoices):
    RATING = "rating", _("By rating")
    RANDOM = "random", _("At random")


class Status(models.TextChoices):
    OPEN = "open", _("Open for entries")
    RUNNING = "running", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Event(TableRules):
    """A tournament. Its row is the lock for everything in it, and is taken before any room's."""

    key = models.CharField(max_length=12, unique=True, default=new_game_key, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    series = models.ForeignKey(
        "tournaments.Series", models.SET_NULL, null=True, editable=False, related_name="events"
    )
    name = models.CharField(_("Event name"), max_length=60)
    about = models.TextField(_("Details"), max_length=MAX_TEXT_LENGTH, blank=True)
    venue = models.CharField(
        pgettext_lazy("online or with real cards", "Played"),
        max_length=10,
        choices=Venue,
        default=Venue.ONLINE,
    )
    starts_at = models.DateTimeField(_("Starts"))
    # The organiser's, in which next week's copy keeps the same time on the clock.
    time_zone = models.CharField(_("Time zone"), max_length=64, default="UTC")
    starts_itself = models.BooleanField(_("Start by itself at that time"), default=False)

    format = models.CharField(_("Format"), max_length=10, choices=Format, default=Format.SWISS)
    round_count = models.PositiveSmallIntegerField(
        _("Rounds"), default=4, validators=_between(1, MAX_ROUNDS)
    )
    cut = models.PositiveSmallIntegerField(
        _("Then a knockout for the top"),
        null=True,
        blank=True,
        validators=_between(MIN_PLAYERS, MAX_ENTRANTS),
    )
    advancing = models.PositiveSmallIntegerField(
        _("Through from each knockout table"), choices=ADVANCING_CHOICES, default=2
    )
    seeding = models.CharField(_("Seeding"), max_length=10, choices=Seeding, default=Seeding.RATING)
    is_duplicate = models.BooleanField(_("Duplicate"), default=False)
    table_size = models.PositiveSmallIntegerField(
        _("Table size"),
        default=4,
        choices={size: str(size) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)},
    )
    games_per_round = models.PositiveSmallIntegerField(
        _("Games in a round"), default=1, validators=_between(1, MAX_GAMES_PER_ROUND)
    )
    scoring = models.CharField(
        _("Scoring"), max_length=10, choices=SCORING_CHOICES, default=Scoring.POINTS.value
    )
    break_seconds = models.PositiveSmallIntegerField(
        _("The next round starts"), choices=BREAK_CHOICES, default=0
    )
    grace_minutes = models.PositiveSmallIntegerField(
        _("A table waits for a player"), choices=GRACE_CHOICES, default=2
    )

    capacity = models.PositiveSmallIntegerField(
        _("Places"), default=100, validators=_between(MIN_PLAYERS, MAX_ENTRANTS)
    )
    needs_check_in = models.BooleanField(_("Players must check in"), default=False)
    members_only = models.BooleanField(_("Club members only"), default=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, editable=False)
    # Its club has been link-only since it was planned. It stays so if the club is listed.
    is_unlisted = models.BooleanField(default=False, editable=False)
    is_paused = models.BooleanField(default=False, editable=False)
    # When the drawn round goes out without waiting for an organiser.
    release_at = models.DateTimeField(null=True, editable=False)
    # When the sweep is next to look at this event.
    attend_at = models.DateTimeField(null=True, editable=False)
    # Numbers every change, so that a live page is sent again only when it would differ.
    version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["attend_at"], condition=models.Q(attend_at__isnull=False), name="events_due"
            ),
            models.Index(fields=["status", "starts_at"], name="events_by_status"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.key])

    @property
    def is_online(self) -> bool:
        return self.venue == Venue.ONLINE

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def has_knockout(self) -> bool:
        return self.format == Format.KNOCKOUT or self.cut is not None

    @property
    def local_start(self) -> datetime:
        return self.starts_at.astimezone(ZoneInfo(self.time_zone))

    @property
    def check_in_at(self) -> datetime:
        return self.starts_at - CHECK_IN_OPENS

    @property
    def check_in_is_open(self) -> bool:
        due = self.needs_check_in and timezone.now() >= self.check_in_at
        return due and self.status == Status.OPEN
