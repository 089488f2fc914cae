"""A fingerprint of what browsers are sent, by which an open tab notices a new version."""

import hashlib
from functools import cache
from pathlib import Path

import django
import django_htmx
from django.conf import settings
from django.http import HttpRequest


@cache
def site_version() -> str:
    digest = hashlib.sha256(django.get_version().encode())
    folders = [settings.ASSETS_DIR / "static", settings.ASSETS_DIR / "templates"]
    folders.append(Path(django_htmx.__path__[0]) / "static")
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode())
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def template_context(request: HttpRequest) -> dict[str, str]:
    return {"site_version": site_version()}
