from typing import ClassVar, Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from accounts.bots import in_good_standing
from accounts.models import BotAccount
from games.bots.roster import VERSIONS
from games.models.game import Game
from games.ratings.skill import ESTABLISHED_WITHIN, NEWCOMER, anchored


class LadderEntries(models.QuerySet["LadderEntry"]):
    def of_the_site(self) -> Self:
        """The site's own bots, as they now are."""
        return self.filter(_SITES_OWN)

    def current(self) -> Self:
        entered = in_good_standing().filter(in_ladder=True)
        return self.filter(_SITES_OWN | Q(account__in=entered, version=F("account__version")))


_SITES_OWN = Q(*(Q(bot=bot, version=version) for bot, version in VERSIONS.items()), _connector=Q.OR)


class LadderEntry(models.Model):
    """One version of one bot: the site's own, or an account's. The figures follow from tallies."""

    bot = models.CharField(max_length=40, blank=True)
    account = models.ForeignKey(BotAccount, models.CASCADE, null=True, related_name="entries")
    version = models.CharField(max_length=12)
    mu = models.FloatField(default=NEWCOMER.mu)
    # Half the width of the 95% interval of `mu`, once it has played.
    margin = models.FloatField(null=True)
    games = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    # For each other entry's id: [games together, those that this one lost, and that the other did].
    meetings = models.JSONField(default=dict)
    # Its figures were fitted to finishing orders, and are about to be worked out again.
    is_by_order = models.BooleanField(default=False)
    samples = models.ManyToManyField(Game, related_name="+")

    objects: ClassVar = LadderEntries.as_manager()

    class Meta:
        ordering = ["-mu", "id"]
        verbose_name_plural = "ladder entries"
        constraints = [
            models.UniqueConstraint(
                fields=["bot", "version"], condition=Q(account=None), name="one_entry_a_bot_version"
            ),
            models.UniqueConstraint(fields=["account", "version"], name="one_entry_a_version"),
        ]

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    def get_absolute_url(self) -> str:
        return reverse("ladder_entry", args=[self.pk])

    @property
    def name(self) -> str:
        return self.account.user.name if self.account else self.bot

    @property
    def points(self) -> int:
        return anchored(self.mu).points

    @property
    def margin_points(self) -> int | None:
        return None if self.margin is None else anchored(self.mu + self.margin).points - self.points

    @property
    def is_provisional(self) -> bool:
        return self.margin_points is None or self.margin_points > ESTABLISHED_WITHIN

    @property
    def loss_percent(self) -> float:
        return 100 * self.losses / max(1, self.games)


class LadderTally(models.Model):
    """How many games ended in one order. The rows are few however long the ladder runs."""

    order = models.CharField(max_length=80, unique=True, help_text="Entries' ids, first to last")
    # An account's bot in these games. They rate it alone, so it cannot move the site's own.
    challenger = models.ForeignKey(LadderEntry, models.CASCADE, null=True, related_name="tallies")
    games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.order


class Challenge(models.Model):
    """A live game of an account's bot on the ladder, until its result is in the tallies."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    challenger = models.OneToOneField(LadderEntry, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.pk)
