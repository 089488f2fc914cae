from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User

HANDS_A_DAY = 3
# For someone who began before midnight.
TIME_TO_FINISH = timedelta(hours=1)
AWAY, LOST = "A", "L"


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), UTC)


def first_open_day() -> date:
    """Earlier days are closed: their results are final, and they are open as practice."""
    return (timezone.now() - TIME_TO_FINISH).astimezone(UTC).date()


class DailyHand(models.Model):
    """One of a day's deals. `setup` and `seed` are secret, and no page ever shows the seed."""

    day = models.DateField()
    number = models.PositiveSmallIntegerField()
    # A record with no moves.
    setup = models.JSONField(editable=False)
    seed = models.CharField(max_length=32, editable=False)
    # The strongest bot's try, in the player's seat.
    bots_game = models.OneToOneField("Game", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["day", "number"]
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_hand_a_number")]

    def __str__(self) -> str:
        return f"{self.day} hand {self.number}"

    @property
    def is_closed(self) -> bool:
        return self.day < first_open_day()


class DailyEntries(models.QuerySet["DailyEntry"]):
    def finished_by(self, user: User | None) -> "DailyEntries":
        """These days' deals, and no others, may be shown to them."""
        return self.filter(user=user, finished_at__isnull=False) if user else self.none()


class DailyEntry(models.Model):
    """One person's go at one day's hands."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="daily_entries")
    day = models.DateField()
    # Begun or finished after the day had closed. It counts for nothing.
    is_practice = models.BooleanField(default=False)
    # They may have seen the hands as someone else, so it is not set against everyone's.
    is_second_look = models.BooleanField(default=False)
    # `AWAY` or `LOST` for each hand that is over.
    results = models.CharField(max_length=HANDS_A_DAY, blank=True)
    escapes = models.PositiveSmallIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    objects = DailyEntries.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "day"],
                condition=models.Q(is_practice=False),
                name="one_entry_a_day",
            )
        ]
        indexes = [models.Index(fields=["day", "-escapes", "finished_at"], name="daily_board")]

    def __str__(self) -> str:
        return f"{self.day} entry {self.pk}"

    @property
    def got_away(self) -> list[bool]:
        return [result == AWAY for result in self.results]
