import os
import runpy
from pathlib import Path
from unittest import mock

ROOT = Path(__file__).resolve().parents[2]
# The settings narrow this process's own, which must not stand in for a child's doing so.
USUAL_UMASK = 0o022
SITE_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "SECRET_KEY_FALLBACKS",
    "GETAWAY_DATA",
    "GETAWAY_BACKUP_DIR",
    "GETAWAY_BACKUP_HOURS",
    "GETAWAY_BACKUPS_KEPT",
    "GETAWAY_URL",
    "GETAWAY_PROXIES",
    "GETAWAY_CHAT_DAYS",
    "GETAWAY_LADDER_PERCENT",
    "GETAWAY_ENV",
    "GETAWAY_LOG_FORMAT",
    "GETAWAY_LOG_LEVEL",
    "GETAWAY_METRICS_TOKEN",
    "GETAWAY_HSTS_SECONDS",
    "GETAWAY_HSTS_SUBDOMAINS",
    "GETAWAY_HSTS_PRELOAD",
    "JOURNAL_STREAM",
    "EMAIL_HOST",
    "GOOGLE_CLIENT_ID",
)


def clean_environment(**variables):
    """This process's environment as a fresh clone would have it, plus `variables`."""
    kept = {name: value for name, value in os.environ.items() if name not in SITE_VARIABLES}
    # Without bytecode, each of the many processes would compile the project again.
    for name in ("DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE"):
        kept.pop(name, None)
    return kept | {name: str(value) for name, value in variables.items()}


def settings_from(module, **variables):
    """What one file of settings makes of these variables, without the cost of a process."""
    variables.setdefault("GETAWAY_DATA", os.environ["GETAWAY_DATA"])
    with mock.patch.dict(os.environ, clean_environment(**variables), clear=True):
        return runpy.run_path(str(ROOT / "config" / "settings" / f"{module}.py"))
