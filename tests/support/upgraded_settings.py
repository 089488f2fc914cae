"""A test server's settings, with other static files: to a browser, a new version of the site."""

import os
from pathlib import Path

from tests.support.quick_settings import *  # noqa: F403

ASSETS_DIR = Path(os.environ["TEST_ASSETS"])
STATICFILES_DIRS = [ASSETS_DIR / "static"]
