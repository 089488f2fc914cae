"""Django's parts, and how pages are made."""

from typing import Any

from config.settings.accounts import SOCIALACCOUNT_PROVIDERS
from config.settings.site import ASSETS_DIR, BASE_DIR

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
    "django.contrib.sitemaps",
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
    "config.staticfiles.serve_built_files",
    "django.middleware.gzip.GZipMiddleware",
    "games.pages.indexing.keep_the_rest_out",
    "games.pages.posts.repeats.RepeatMiddleware",
    "accounts.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.sessions.middleware.AuthenticationMiddleware",
    "accounts.languages.LanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.throttle.ThrottleMiddleware",
    "accounts.suspension.SuspensionMiddleware",
    "games.pages.refusals.RefusalMiddleware",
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
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "config.fixed_tags",
                "config.version",
                "games.templatetags.post_keys",
            ],
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.template_context",
                "games.moderation.cases.template_context",
                "games.pages.links.template_context",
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
if "google" in SOCIALACCOUNT_PROVIDERS:
    INSTALLED_APPS.append("allauth.socialaccount.providers.google")
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"] = [*_own, "https://accounts.google.com"]
