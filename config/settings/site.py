"""Where this site is: its folders, its key, its address and its logs."""

from pathlib import Path

from platformdirs import user_data_path

from config import environment as env

BASE_DIR = Path(__file__).resolve().parents[2]
_in_a_checkout = not (BASE_DIR / "config" / "bundled").exists()
# A wheel carries templates/ and static/ inside this package.
ASSETS_DIR = BASE_DIR if _in_a_checkout else BASE_DIR / "config" / "bundled"
PRODUCTION = env.choice("GETAWAY_ENV", "local", "production") == "production"
if PRODUCTION:
    env.check_production()
DATA_DIR = env.data_folder(BASE_DIR / "data" if _in_a_checkout else user_data_path("getaway"))

DEBUG = False
SECRET_KEY = env.text("SECRET_KEY") or env.kept_secret_key(DATA_DIR)

# The address

_public = env.url("GETAWAY_URL", "https", "http")
PUBLIC_ORIGIN = f"{_public.scheme}://{_public.netloc}" if _public else ""
# `serve` sets this when it listens beyond loopback, so that invitations work on other devices.
NETWORK_ORIGIN = ""
ALLOWED_HOSTS = [*env.own_host_names(), *env.network_addresses()]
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
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.staticfiles.HashedModuleStorage"}}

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
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _log_format}},
    "root": {"handlers": ["console"], "level": LOG_LEVEL},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
