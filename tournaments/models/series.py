from django.db import models
from django.urls import reverse

from tournaments.models.club import Club


class Series(models.Model):
    """Weekly events that were planned together. Each is an ordinary event with its own settings."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="series")

    class Meta:
        verbose_name_plural = "series"

    def __str__(self) -> str:
        return f"a series of {self.club}"

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.club.key, self.pk])
