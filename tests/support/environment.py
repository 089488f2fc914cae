import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "GETAWAY_DATA",
    "GETAWAY_URL",
    "GETAWAY_PROXIES",
    "GETAWAY_CHAT_DAYS",
    "GETAWAY_LADDER_PERCENT",
    "GETAWAY_ENV",
    "GETAWAY_LOG_FORMAT",
    "GETAWAY_LOG_LEVEL",
    "GETAWAY_METRICS_TOKEN",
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
