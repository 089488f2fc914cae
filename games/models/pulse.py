from django.db import models


class Pulse(models.Model):
    """When a part of the site was last known to be running. A gap is an outage."""

    class Source(models.TextChoices):
        WEB = "web"
        SWEEP = "sweep"

    # The sweep, or the name of one web process.
    source = models.CharField(max_length=20, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.source


class Holdup(models.Model):
    """A room that was found stuck, and whose clock has yet to be started afresh."""

    # No foreign key, since checking one could wait for the very lock that is stuck.
    room_id = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return str(self.room_id)
