from datetime import timedelta
from typing import ClassVar, Self

from django.db import models
from django.utils import timezone

from accounts.models.user import User

# An open socket renews `seen_at` every few seconds.
_CONNECTED_FOR = timedelta(seconds=12)


class BotAccounts(models.QuerySet["BotAccount"]):
    def connected(self) -> Self:
        return self.filter(seen_at__gt=timezone.now() - _CONNECTED_FOR)


class BotAccount(models.Model):
    """A user that is somebody's program. It has no password, and connects with a token."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="bot_account")
    owner = models.ForeignKey(User, models.CASCADE, related_name="bots")
    # Empty once revoked.
    token_hash = models.CharField(max_length=64, blank=True, db_index=True)
    # As the program last gave it. Each is ranked by itself.
    version = models.CharField(max_length=12, default="1")
    # The newest record format whose rules the program knows, as it last said.
    format = models.PositiveSmallIntegerField(default=1)
    is_open = models.BooleanField(default=False)
    in_ladder = models.BooleanField(default=False)
    # Tells the newest socket from those that it replaces.
    connection = models.UUIDField(null=True)
    seen_at = models.DateTimeField(null=True)

    objects: ClassVar = BotAccounts.as_manager()

    class Meta:
        ordering = ["user_id"]

    def __str__(self) -> str:
        return self.user.name

    @property
    def is_connected(self) -> bool:
        return self.seen_at is not None and self.seen_at > timezone.now() - _CONNECTED_FOR
