from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.queries import built_once, first

_FIRST_BANNED_WORDS = "*fuck*\ncunt*\nbitch*\nwhore*\nmadarchod*\nbehenchod*\nbhenchod*\nchutiya*"


class Switches(models.Model):
    """One row, with what staff set for the whole site."""

    name = models.CharField(_("The site’s name"), max_length=40, blank=True)
    contact = models.CharField(_("How to reach you"), max_length=200, blank=True)
    banner = models.CharField(_("Announcement banner"), max_length=200, blank=True)
    registration_open = models.BooleanField(_("New accounts can be made"), default=True)
    guests_allowed = models.BooleanField(_("Guests can play"), default=True)
    new_games_allowed = models.BooleanField(_("New games can start"), default=True)
    banned_words = models.TextField(
        _("Filtered words"), max_length=20_000, blank=True, default=_FIRST_BANNED_WORDS
    )

    class Meta:
        verbose_name_plural = "switches"

    def __str__(self) -> str:
        return "switches"

    @property
    def site_name(self) -> str:
        return self.name or str(_("Getaway"))

    @classmethod
    def current(cls) -> "Switches":
        return first(_rows()) or cls(pk=1)


@built_once
def _rows() -> models.QuerySet[Switches]:
    return Switches.objects.order_by("pk")
