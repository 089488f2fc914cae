"""Where this site is: its folders, its key, its address and its logs."""

import sys
from pathlib import Path

from platformdirs import user_data_path

from config import addresses, data_folder
from config import environment as env

_YEAR = 365 * 24 * 60 * 60

BASE_DIR = Path(__file__).resolve().parents[2]
_in_a_checkout = not (BASE_DIR / "config" / "bundled").exists()
# A wheel carries templates/ and static/ inside this package.
ASSETS_DIR = BASE_DIR if _in_a_checkout else BASE_DIR / "config" / "bundled"
PRODUCTION = env.choice("GETAWAY_ENV", "local", "production") == "production"
_public = env.url("GETAWAY_URL", "https", "http")
IS_PUBLIC = PRODUCTION or env.is_public(_public)
if IS_PUBLIC:
    env.check_public(production=PRODUCTION)
DATA_DIR = data_folder.opened(
    BASE_DIR / "data" if _in_a_checkout else user_data_path("getaway"),
    published=ASSETS_DIR / "static",
)

DEBUG = False
SECRET_KEY = env.text("SECRET_KEY") or data_folder.kept_or_new_key(DATA_DIR)
if IS_PUBLIC:
    env.check_strength(SECRET_KEY)

BACKUP_DIR = Path(env.text("GETAWAY_BACKUP_DIR", str(DATA_DIR / data_folder.BACKUPS))).expanduser()
BACKUP_HOURS = env.number("GETAWAY_BACKUP_HOURS", 24, least=1, most=24 * 31)
BACKUPS_KEPT = env.number("GETAWAY_BACKUPS_KEPT", 7, most=1000)

# The address

PUBLIC_ORIGIN = f"{_public.scheme}://{_public.netloc}" if _public else ""
# `serve` sets these when it listens beyond loopback, so that invitations work on other devices:
# the one that they use, and all that a host may choose from.
NETWORK_ORIGIN = ""
NETWORK_ORIGINS: list[str] = []
ALLOWED_HOSTS = [*addresses.own_host_names(), *addresses.network_addresses()]
if _public:
    ALLOWED_HOSTS.append(_public.hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
ALLAUTH_TRUSTED_PROXY_COUNT = env.number("GETAWAY_PROXIES", 0)
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_ORIGIN.startswith("https:")
if SESSION_COOKIE_SECURE:
    # Without a trusted proxy's word, a secure request would look plain and be redirected for ever.
    SECURE_SSL_REDIRECT = bool(ALLAUTH_TRUSTED_PROXY_COUNT)
    SECURE_REDIRECT_EXEMPT = [r"^health/", r"^metrics$"]
    SECURE_HSTS_SECONDS = env.number("GETAWAY_HSTS_SECONDS", 24 * 60 * 60)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.is_on("GETAWAY_HSTS_SUBDOMAINS")
    SECURE_HSTS_PRELOAD = env.is_on("GETAWAY_HSTS_PRELOAD")
    if SECURE_HSTS_PRELOAD and not (
        SECURE_HSTS_INCLUDE_SUBDOMAINS and SECURE_HSTS_SECONDS >= _YEAR
    ):
        raise env.misconfigured(
            "GETAWAY_HSTS_PRELOAD",
            f"needs GETAWAY_HSTS_SUBDOMAINS=yes and GETAWAY_HSTS_SECONDS of at least {_YEAR}",
        )
# These two ask for both, which would bind the owner's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# On Windows, Twisted runs only on asyncio's `select` loop, which fails past 512 sockets.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 0

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / data_folder.STATIC
FILE_UPLOAD_PERMISSIONS = None  # Django would open the built files to everyone.
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.staticfiles.LinkingStorage"}}

_log_format = env.choice(
    "GETAWAY_LOG_FORMAT", *(["json", "text"] if PRODUCTION else ["text", "json"])
)
LOG_LEVEL = env.choice("GETAWAY_LOG_LEVEL", "warning", "info", "error").upper()
METRICS_TOKEN = env.secret("GETAWAY_METRICS_TOKEN", 20)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "config.ops.logs.PlainFormatter"},
        "json": {"()": "config.ops.logs.StructuredFormatter"},
    },
    "filters": {"disk": {"()": "config.ops.logs.FullDiskFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": _log_format, "filters": ["disk"]}
    },
    "root": {"handlers": ["console"], "level": LOG_LEVEL},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
