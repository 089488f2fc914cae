from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.names import name_key
from tournaments.models.club import Club


class MergedBy(models.TextChoices):
    ORGANISER = "organiser", _("merged by an organiser")
    CLAIM = "claim", _("claimed by link")
    NAME = "name", _("matched by name")


class ClubPlayer(models.Model):
    """A line in a club's list: one person, with or without an account. It opens nothing."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="club_lines"
    )
    # An account's own name, if there is one. Has room for a number, as an entry's name has.
    name = models.CharField(max_length=70)
    key = models.TextField(editable=False)
    # A merged line has no entries. It stays, as another name for its person and to be split off.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="merged")
    merged_by = models.CharField(max_length=10, choices=MergedBy, blank=True)
    # Put on the list itself, so it stays even with no entry.
    was_listed = models.BooleanField(default=False)
    # Has stopped coming, so is not offered for ticking.
    is_retired = models.BooleanField(default=False)
    claim_digest = models.CharField(max_length=64, blank=True, editable=False)
    claim_expires_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["key", "id"]
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_line_an_account"),
            models.UniqueConstraint(
                fields=["club", "key"], condition=models.Q(user=None), name="one_line_a_name"
            ),
            models.CheckConstraint(
                condition=models.Q(user=None) | models.Q(merged_into=None),
                name="an_account_keeps_its_line",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club_player", args=[self.club.key, self.pk])

    def call(self, name: str) -> "ClubPlayer":
        self.name, self.key = name, name_key(name)
        return self

    def end_claim(self) -> None:
        self.claim_digest, self.claim_expires_at = "", None
