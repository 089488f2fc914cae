from django.db import models


class Pulse(models.Model):
    """When a part of the site was last known to be running. A gap is an outage."""

    class Source(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"

    source = models.CharField(max_length=10, primary_key=True, choices=Source)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.source
