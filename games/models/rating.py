from datetime import date, datetime
from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import Sanction
from games.models.game import Player
from games.ratings import by_order, who_lost
from games.ratings.skill import NEWCOMER, Skill


class Standing(NamedTuple):
    """The columns of a `Rating` that say how sure it is."""

    mu: float
    sigma: float
    games: int
    games_by_order: int
    last_played_at: datetime | None

    def skill_at(self, moment: datetime) -> Skill:
        """The stored figures are those of their last game."""
        skill = Skill(self.mu, self.sigma)
        if self.games == self.games_by_order:
            skill = by_order.carried_over(skill)
        return skill.after_days_away((moment - (self.last_played_at or moment)).days)


class Rating(models.Model):
    """The sum of a person's ledger rows, kept so that a leaderboard need not add them up."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True, related_name="rating"
    )
    mu = models.FloatField(default=NEWCOMER.mu)
    sigma = models.FloatField(default=NEWCOMER.sigma)
    points = models.IntegerField(default=NEWCOMER.points)
    games = models.PositiveIntegerField(default=0)
    # The first so many of them were rated by finishing order.
    games_by_order = models.PositiveIntegerField(default=0)
    last_played_at = models.DateTimeField(null=True)
    # The first day of the last month (UTC) in which they played as an established player.
    month = models.DateField(null=True)
    month_gain = models.IntegerField(default=0)
    month_games = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["-points", "user", "sigma", "games_by_order", "last_played_at"],
                name="by_points",
            ),
            models.Index(fields=["month", "-month_gain", "user"], name="by_month_gain"),
        ]

    def __str__(self) -> str:
        return str(self.points)

    def skill_at(self, moment: datetime) -> Skill:
        return Standing._make(getattr(self, name) for name in Standing._fields).skill_at(moment)

    @property
    def skill(self) -> Skill:
        return self.skill_at(timezone.now())

    @property
    def is_provisional(self) -> bool:
        return self.skill.is_provisional

    @property
    def games_to_establish(self) -> int:
        return who_lost.games_to_establish(self.skill)


class RatingChange(models.Model):
    """The ledger. One row a seat, so the database itself refuses to rate a game twice."""

    player = models.OneToOneField(Player, models.PROTECT, related_name="rating_change")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="rating_changes"
    )
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    gain = models.IntegerField()
    # Counting this one.
    games = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    is_by_order = models.BooleanField(default=False)
    # They were established when it was played, so it counted towards that month's leaderboard.
    counts_for_month = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "games"], name="one_change_a_game")]

    def __str__(self) -> str:
        return f"{self.gain:+d}"

    @property
    def is_provisional(self) -> bool:
        """As it was shown after this game."""
        if self.is_by_order:
            return self.games < by_order.ESTABLISHED_AFTER
        return Skill(self.mu, self.sigma).is_provisional

    @property
    def month(self) -> date | None:
        return self.played_at.date().replace(day=1) if self.counts_for_month else None


class Refund(models.Model):
    """A ledger row for points lost to a cheat. Undoing the mark adds the opposite row."""

    mark = models.ForeignKey(Sanction, models.PROTECT, related_name="refunds")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="refunds")
    # Their seat in the game that it makes up for.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    points = models.IntegerField()
    # The monthly leaderboard that the game counted in, if any.
    month = models.DateField(null=True)
    # Its place in the ledger: after this many of their games.
    after_games = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.points:+d}"

    def apply_to(self, rating: Rating) -> None:
        moved = rating.skill.plus(self.points)
        if self.month and self.month == rating.month:
            rating.month_gain += moved.points - rating.points
        rating.mu, rating.points = moved.mu, moved.points
