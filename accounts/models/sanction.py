from typing import ClassVar, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User
from accounts.queries import FromNow

MAX_REASON_LENGTH = 300
MAX_APPEAL_LENGTH = 1000


class SanctionKind(models.TextChoices):
    WARNING = "warning", _("Warning")
    CHAT = "chat", _("Chat timeout")
    RANKED = "ranked", _("Ranked ban")
    RENAME = "rename", _("Forced rename")
    SUSPENSION = "suspension", _("Suspension")
    CHEAT = "cheat", _("Marked as a cheat")


class Sanctions(models.QuerySet["Sanction"]):
    def in_force(self, *kinds: SanctionKind) -> Self:
        """The one that lasts longest comes first."""
        unexpired = models.Q(expires_at=None) | models.Q(expires_at__gt=FromNow())
        found = self.filter(unexpired, lifted_at=None, kind__in=kinds or SanctionKind)
        return found.order_by(models.F("expires_at").desc(nulls_first=True))

    def under_appeal(self) -> Self:
        return self.filter(appealed_at__isnull=False, answer="", lifted_at=None)


class Sanction(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=12, choices=SanctionKind)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    given_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    given_at = models.DateTimeField(default=timezone.now)
    # None is for good.
    expires_at = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)
    # For a rename: the name taken away, which nobody may have meanwhile, and the one given instead.
    former_name = models.CharField(max_length=30, blank=True)
    former_key = models.TextField(blank=True)
    given_name = models.CharField(max_length=30, blank=True)
    # For a suspension, this and `former_key` stop a deleted account from being made again.
    email_digest = models.CharField(max_length=64, blank=True)
    appeal = models.TextField(max_length=MAX_APPEAL_LENGTH, blank=True)
    appealed_at = models.DateTimeField(null=True)
    # Why it was lifted, or why the appeal failed.
    answer = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    objects: ClassVar = Sanctions.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def is_in_force(self) -> bool:
        return not self.lifted_at and (not self.expires_at or self.expires_at > timezone.now())
