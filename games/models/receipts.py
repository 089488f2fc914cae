from django.db import models
from django.utils import timezone


class Receipts(models.Model):
    """The last message that each of one member's pages sent over its socket, and its fate."""

    # Not a foreign key: this row is locked before the room's, and a cascade would lock it after.
    member_id = models.BigIntegerField(primary_key=True)
    # [page, number, refusal] for each, the latest last.
    latest = models.JSONField(default=list)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"receipts of member {self.member_id}"
