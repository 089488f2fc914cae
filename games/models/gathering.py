from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.queries import FromNow
from games.models.room import Room


class GatheringQuerySet(models.QuerySet["Gathering"]):
    def still_open(self) -> "GatheringQuerySet":
        return self.filter(lapses_at__gt=FromNow(), room__is_kept=True, room__closed_at=None)


class Gathering(models.Model):
    """A call to a kept room's table. It changes under that room's lock, and goes when it lapses."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="gatherings")
    caller = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="gatherings")
    # Otherwise its caller chose a time. A game on Saturday does not stand in the way of one now.
    is_for_now = models.BooleanField()
    starts_at = models.DateTimeField()
    lapses_at = models.DateTimeField(db_index=True)
    called_at = models.DateTimeField(default=timezone.now)
    # Its time has yet to come, as far as the sweep has seen.
    awaits_its_time = models.BooleanField(default=False)

    objects = GatheringQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at"]
        constraints = [
            models.UniqueConstraint(fields=["room", "is_for_now"], name="one_call_of_a_sort")
        ]

    def __str__(self) -> str:
        return f"gathering {self.pk}"

    @property
    def has_begun(self) -> bool:
        return self.starts_at <= timezone.now()


class GatheringAnswer(models.Model):
    """Of a person who has answered from several browsers, the latest counts."""

    gathering = models.ForeignKey(Gathering, models.CASCADE, related_name="answers")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="gathering_answers"
    )
    is_coming = models.BooleanField()
    given_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gathering", "user"], name="one_answer_a_user")
        ]

    def __str__(self) -> str:
        return f"answer {self.pk}"
