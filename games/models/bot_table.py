from typing import Any

from django.conf import settings
from django.db import models

from games.models.rules import RULE_FIELDS, Customs, RuleOptions


class BotTable(RuleOptions, Customs):
    """What Play against bots deals for one person: the table at which they last played them."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    players = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=40)

    def __str__(self) -> str:
        return f"{self.players} players, {self.level}"

    @property
    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("players", "level", *RULE_FIELDS)}
