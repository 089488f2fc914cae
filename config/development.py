"""Settings for `make dev`: tracebacks in the browser, and data of its own."""

import os
from pathlib import Path

# The shell may be set up for a real site.
for _name in (
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "EMAIL_HOST",
    "GETAWAY_BACKUP_DIR",
    "GETAWAY_ENV",
    "GETAWAY_PROXIES",
    "GETAWAY_URL",
):
    os.environ.pop(_name, None)
os.environ["GETAWAY_DATA"] = str(Path(__file__).resolve().parents[1] / "data" / "dev")

from config.settings import *  # noqa: E402, F403
from config.settings import INSTALLED_APPS  # noqa: E402

DEBUG = True
# Cookies ignore the port, so this site would otherwise sign people out of `make run`'s.
SESSION_COOKIE_NAME = "dev-sessionid"
# Static files are built and served as in production.
STORAGES = {"staticfiles": {"BACKEND": "config.staticfiles.AlwaysHashedStorage"}}
INSTALLED_APPS = ["servestatic", *INSTALLED_APPS]  # With DEBUG, it warns unless it is listed.
SERVESTATIC_AUTOREFRESH = SERVESTATIC_USE_FINDERS = False
