from django.db import models


class CachedValue(models.Model):
    """A row of `accounts.caches.DatabaseCache`."""

    key = models.TextField(primary_key=True)
    value = models.JSONField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
