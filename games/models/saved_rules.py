from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models.game import new_game_key
from games.models.rules import Customs, RuleOptions

MAX_NAME_LENGTH = 40


class SavedRules(RuleOptions, Customs):
    """One person's way to play. Whoever has its key may read it, but not learn whose it is."""

    key = models.CharField(max_length=12, unique=True, default=new_game_key, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    name = models.CharField(_("Name of these rules"), max_length=MAX_NAME_LENGTH)
    is_default = models.BooleanField(_("Start my new rooms with these rules"), default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["owner"], condition=models.Q(is_default=True), name="one_default_rules"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("shared_rules", args=[self.key])
