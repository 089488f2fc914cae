"""A test server's settings, with other static files: to a browser, a new version of the site."""

import os
from pathlib import Path

import django_htmx

from tests.support.quick_settings import *  # noqa: F403

ASSETS_DIR = Path(os.environ["TEST_ASSETS"])
# It builds its files as it starts. Leaving out the admin's, and compression, saves time.
STATICFILES_DIRS = [ASSETS_DIR / "static", Path(django_htmx.__path__[0]) / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
SERVESTATIC_SKIP_COMPRESS_EXTENSIONS = ["js", "css", "svg", "png", "jpg"]
