from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Addition(models.Model):
    """What an admin has added to one of the site's own pages, in one language."""

    class Page(models.TextChoices):
        """By the names of their routes."""

        ABOUT = "about", _("About")
        PRIVACY = "privacy", _("Privacy")
        CONDUCT = "conduct", _("Conduct")

    page = models.CharField(max_length=10, choices=Page)
    language = models.CharField(max_length=10)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["page", "language"], name="one_addition_a_language")
        ]

    def __str__(self) -> str:
        return f"{self.page} ({self.language})"

    @classmethod
    def texts_of(cls, page: str) -> dict[str, str]:
        """For every language, in the site's order."""
        written = dict(cls.objects.filter(page=page).values_list("language", "text"))
        return {code: written.get(code, "") for code, _name in settings.LANGUAGES}
