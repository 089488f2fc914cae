from django.db import models
from django.utils import timezone

from accounts.models.user import User


class ResetLink(models.Model):
    """One that an admin made. It stays, so that its person can always see that there was one."""

    user = models.ForeignKey(User, models.CASCADE, related_name="reset_links")
    # As it was then.
    admin_name = models.CharField(max_length=30)
    reason = models.TextField()
    given_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    # Cancelled, or replaced by a later one.
    is_void = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"reset link {self.pk}"
