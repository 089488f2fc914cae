"""Settings for both modes. Every variable is listed in docs/operating.md."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from platformdirs import user_data_path

from config import environment as env

django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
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
_own = ("'self'",)
CONTENT_SECURITY_POLICY: dict[str, dict[str, Any]] = {
    "DIRECTIVES": {
        **dict.fromkeys(["default-src", "base-uri", "frame-ancestors"], ("'none'",)),
        **dict.fromkeys(
            ["script-src", "style-src", "connect-src", "manifest-src", "form-action"], _own
        ),
        "img-src": [*_own, "data:"],
    }
}
# A guest's history and settings hang on the session.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

# Django

INSTALLED_APPS = [
    "config",
    "accounts",
    "games",
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "config.staticfiles.StaticFilesConfig",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "csp",
    "django_htmx",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.throttle.ThrottleMiddleware",
    "accounts.suspension.SuspensionMiddleware",
    "games.views.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.template_context",
                "config.version.template_context",
                "games.moderation.cases.template_context",
                "games.views.links.template_context",
                "tournaments.events.calls.template_context",
            ],
        },
    }
]
FORM_RENDERER = "config.forms.SiteFormRenderer"
CSRF_FAILURE_VIEW = "config.views.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
NINJA_PAGINATION_CLASS = "config.pagination.Pages"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ur", "اردو"), ("hi", "हिन्दी"), ("pa", "ਪੰਜਾਬੀ")]
LOCALE_PATHS = [BASE_DIR / "config" / "locale"]
TIME_ZONE = "UTC"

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

# The two modes

DATABASES = {"default": env.database(DATA_DIR)}
REDIS_URL = env.text("REDIS_URL") if env.url("REDIS_URL", "redis", "rediss") else ""
EMBEDDED = not REDIS_URL
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if EMBEDDED:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "config.embedded.MemoryChannelLayer",
            # The process has one channel. Any expiry would take it out of every room's group.
            "CONFIG": {"capacity": 10_000, "expiry": 10**9, "group_expiry": 10**9},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
else:
    # The list-based Redis layer closes idle sockets under redis-py 8 and costs twice the CPU.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }

CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# With acknowledgements kept in Redis, a worker that holds a task exits when Redis dies. The sweeps
# find whatever is lost without them.
CELERY_BROKER_TRANSPORT_OPTIONS = {"ack_emulation": False}
# Celery would close the whole connection pool around every task. `config/celery.py` does less.
CELERY_DB_REUSE_MAX = 10**9
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "chores"
# Work that must not wait has a queue of its own.
CELERY_TASK_ROUTES = {
    f"games.tasks.{task}": {"queue": queue}
    for queue, tasks in {
        "timers": ["sweep_deadlines", "enforce_deadline", "sweep_presence", "make_late_move"],
        "bots": ["make_due_move", "wake_search", "give_hint"],
        "reviews": ["review_games"],
        "ladder": ["advance_ladder", "make_ladder_moves"],
    }.items()
    for task in tasks
}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
# Deadlines are swept from the database: a countdown task would be lost with its worker or Redis.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 5)}}
    for task, seconds in {
        "games.tasks.sweep_deadlines": 0.5,
        "games.tasks.sweep_presence": 2,
        "games.tasks.sweep_queue": 1,
        "games.tasks.rate_finished_games": 1,
        "tournaments.tasks.sweep_events": 1,
        "games.tasks.review_games": 10,
        "games.tasks.advance_ladder": 2,
        "games.tasks.release_absent_members": 60,
        "games.tasks.end_forgotten_pauses": 60,
        "games.tasks.delete_old_chat": 60 * 60,
        "games.tasks.check_fair_play": 6 * 60 * 60,
        "accounts.tasks.clear_expired_sessions": 24 * 60 * 60,
    }.items()
}

# Multiplies every pause at the table (the deal, a finished trick, a bot's thought).
TABLE_PAUSE_FACTOR = 1.0
# The ladder's share of one core, and the margin in rating points at which it stops.
LADDER_CPU_PERCENT = env.number("GETAWAY_LADDER_PERCENT", 5 if EMBEDDED else 25, most=100)
LADDER_SETTLED_WITHIN = 50 if EMBEDDED else 20
OFFLINE_AFTER_SECONDS = 12
BOTS_OFFERED_AFTER_SECONDS = 15
CHAT_KEPT_DAYS = min(env.number("GETAWAY_CHAT_DAYS", 30), 36_500)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"signup": "accounts.forms.SignupForm", "login": "accounts.forms.LoginForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Getaway: "
# A whole club may sign up from one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "200/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
}

DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", "Getaway <getaway@localhost>")
if EMAIL_HOST := env.text("EMAIL_HOST"):
    EMAIL_PORT = env.number("EMAIL_PORT", 587, most=65_535)
    EMAIL_HOST_USER = env.text("EMAIL_USER")
    EMAIL_HOST_PASSWORD = env.text("EMAIL_PASSWORD")
    EMAIL_USE_SSL = EMAIL_PORT == 465
    EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST not in ("localhost", "127.0.0.1")
    EMAIL_TIMEOUT = 15
    ACCOUNT_EMAIL_VERIFICATION = "mandatory"
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    ACCOUNT_EMAIL_VERIFICATION = "optional"
    MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Getaway"
MFA_TOTP_TOLERANCE = 1

# Asks a Google user to choose their name, rather than showing their real one to strangers.
SOCIALACCOUNT_AUTO_SIGNUP = False
if _google_id := env.text("GOOGLE_CLIENT_ID"):
    if not env.text("GOOGLE_CLIENT_SECRET"):
        raise env.misconfigured("GOOGLE_CLIENT_SECRET", "is needed beside GOOGLE_CLIENT_ID")
    INSTALLED_APPS.append("allauth.socialaccount.providers.google")
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"] = [*_own, "https://accounts.google.com"]
    SOCIALACCOUNT_PROVIDERS = {
        "google": {
            "APPS": [{"client_id": _google_id, "secret": env.text("GOOGLE_CLIENT_SECRET")}],
            "SCOPE": ["profile", "email"],
            "OAUTH_PKCE_ENABLED": True,
        }
    }
