"""A fingerprint of what browsers are sent, by which an open tab notices a new version."""

import hashlib
from functools import cache
from pathlib import Path

import django
import django_htmx
from django import template
from django.conf import settings

# A tag, because the pages that browsers keep are rendered without a request.
register = template.Library()


@cache
def site_version() -> str:
    digest = hashlib.sha256(django.get_version().encode())
    folders = [settings.ASSETS_DIR / "static", settings.ASSETS_DIR / "templates"]
    folders.append(Path(django_htmx.__path__[0]) / "static")
    folders += settings.LOCALE_PATHS  # Browsers keep translated pages for offline play.
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode())
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@register.simple_tag(name="site_version")
def site_version_tag() -> str:
    return site_version()
