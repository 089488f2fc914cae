from django.db import models
from django.utils import timezone


class Post(models.Model):
    """A post that was begun, and its answer. Neither can be read without the post itself."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Empty while it is being carried out.
    sealed_answer = models.TextField(blank=True)
    begun_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
