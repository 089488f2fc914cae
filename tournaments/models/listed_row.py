from django.db import models

from tournaments.models.entry import Entry
from tournaments.models.event import Event


class ListedRow(models.Model):
    """What became of a row of an uploaded list, so that a longer version does not undo it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="listed_rows")
    # Keyed by the site's secret. The row's own words are not kept.
    digest = models.CharField(max_length=32)
    # None if the organiser left the row out, or has deleted its entry.
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="listed_rows")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "digest"], name="one_fate_a_listed_row")
        ]

    def __str__(self) -> str:
        return self.digest
