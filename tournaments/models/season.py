from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.formats.season import Scheme
from tournaments.models.club import Club
from tournaments.models.event import Event

MAX_BEST = 100
SCHEME_CHOICES = {
    Scheme.STEPS.value: _("Even steps"),
    Scheme.BEATEN.value: _("Players beaten"),
    Scheme.TOP.value: _("Top six"),
}
SCHEME_MEANINGS = {
    Scheme.STEPS.value: _(
        "Each event gives 100 points to its winner and 10 to its last player, in even steps."
    ),
    Scheme.BEATEN.value: _(
        "You get 1 point for playing and 1 for each player who finishes behind you, "
        "so a busy evening is worth more."
    ),
    Scheme.TOP.value: _(
        "The first six get 10, 7, 5, 4, 3 and 2 points. Everyone else who played gets 1."
    ),
}


class Season(models.Model):
    """Its table is never stored. It changes under its club's lock."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Season name"), max_length=60)
    first_day = models.DateField(_("First day"))
    last_day = models.DateField(_("Last day"))
    scheme = models.CharField(
        _("Points"), max_length=10, choices=SCHEME_CHOICES, default=Scheme.STEPS.value
    )
    best = models.PositiveSmallIntegerField(
        _("Evenings that count"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_BEST)],
    )
    final = models.OneToOneField(
        Event, models.SET_NULL, null=True, editable=False, related_name="final_of"
    )
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["-first_day", "-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.key, self.pk])

    @property
    def scheme_meaning(self) -> str:
        return str(SCHEME_MEANINGS[self.scheme])


class SeasonChoice(models.Model):
    """An event that an organiser put in a season or left out, whatever its date."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="choices")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    counts = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "event"], name="one_choice_an_event")
        ]

    def __str__(self) -> str:
        return f"{self.event} in {self.season}: {self.counts}"
