from datetime import timedelta

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from games.models.game import Game, Player

# This bounds what a change that nobody announced, such as one in the admin site, can leave wrong.
_KEPT_FOR = timedelta(days=7)


class Career(models.Model):
    """Running totals of a long history, as one reader may know it. They can be made again."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The owner, someone who has played them in private, or 0 for everyone else.
    reader_id = models.BigIntegerField()
    begun_at = models.DateTimeField(default=timezone.now, db_index=True)
    # What a profile shows, and what tells whether that is still so.
    shown = models.JSONField(null=True)
    # With every opponent, and so read only when there is a game to add.
    totals = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "reader_id"], name="one_career_a_reader")
        ]

    def __str__(self) -> str:
        return f"career of {self.owner_id}"

    @classmethod
    def forget(cls, games: "models.QuerySet[Game]", also: int | None = None) -> None:
        """Call before finished games are deleted, hidden or given to another person, `also`.

        The rows go after the commit, and so with them whatever was counted just before it.
        """
        seats = Player.objects.filter(game__in=games, user__isnull=False).order_by()
        if owners := set(seats.values_list("user", flat=True).distinct()):
            transaction.on_commit(cls.objects.filter(owner__in={*owners, also}).only("pk").delete)

    @classmethod
    def forget_old(cls) -> None:
        cls.objects.filter(begun_at__lte=timezone.now() - _KEPT_FOR).only("pk").delete()
