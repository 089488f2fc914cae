"""Signing in, sessions and mail."""

from typing import Any

from config import environment as env
from config.settings.services import EMBEDDED, REDIS_PREFIX, REDIS_URL
from config.settings.site import IS_PUBLIC

SECRET_KEY_FALLBACKS = env.text("SECRET_KEY_FALLBACKS").split()
SESSION_ENGINE = "accounts.sessions.store"
# From the last visit. A guest's history and settings hang on the session.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.entrances.SignupForm",
    "login": "accounts.entrances.LoginForm",
    "reset_password": "accounts.addresses.forms.ResetForm",
    "user_token": "accounts.addresses.forms.ResetLinkForm",
    "reset_password_from_key": "accounts.passwords.NewPasswordForm",
    "change_password": "accounts.passwords.ChangePasswordForm",
    "set_password": "accounts.passwords.SetPasswordForm",
}
# So that an address which somebody has only typed is no bar to its owner.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_EMAIL_NOTIFICATIONS = True
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.VALIDATORS"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club may sign up from one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "200/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "confirm_email": "200/10m/ip,3/5m/key",
}

# accounts/caches.py says what each is for.
CACHES: dict[str, dict[str, Any]]
if EMBEDDED:
    _memory = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
    CACHES = {"default": _memory, "fleeting": _memory}
else:
    CACHES = {
        "default": {"BACKEND": "accounts.caches.DatabaseCache"},
        "fleeting": {
            "BACKEND": "accounts.caches.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
        },
    }

DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", "Getaway <getaway@localhost>")
EMAIL_HOST = "" if env.text("EMAIL_HOST").lower() == "none" else env.text("EMAIL_HOST")
if EMAIL_HOST:
    EMAIL_PORT = env.number("EMAIL_PORT", 587, most=65_535)
    EMAIL_HOST_USER = env.text("EMAIL_USER")
    EMAIL_HOST_PASSWORD = env.text("EMAIL_PASSWORD")
    EMAIL_USE_SSL = EMAIL_PORT == 465
    EMAIL_USE_TLS = not EMAIL_USE_SSL and EMAIL_HOST not in ("localhost", "127.0.0.1")
    EMAIL_TIMEOUT = 15
    ACCOUNT_EMAIL_VERIFICATION = "mandatory"
else:
    # A public site's terminal is a log, where a link that resets a password must not be.
    EMAIL_BACKEND = f"django.core.mail.backends.{'dummy' if IS_PUBLIC else 'console'}.EmailBackend"
    ACCOUNT_EMAIL_VERIFICATION = "optional"
MFA_ADAPTER = "accounts.two_factor.TwoFactorAdapter"
# allauth fears that it would lock an address's owner out, who here can always sign up with it.
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_FORMS = {
    "activate_totp": "accounts.two_factor_forms.ActivationForm",
    "authenticate": "accounts.two_factor_forms.SignInCodeForm",
    "reauthenticate": "accounts.two_factor_forms.ConfirmationCodeForm",
}
MFA_TOTP_TOLERANCE = 1

# Asks a Google user to choose their name, rather than showing their real one to strangers.
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_FORMS = {"signup": "accounts.entrances.GoogleSignupForm"}
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}
if _google_id := env.text("GOOGLE_CLIENT_ID"):
    if not env.text("GOOGLE_CLIENT_SECRET"):
        raise env.misconfigured("GOOGLE_CLIENT_SECRET", "is needed beside GOOGLE_CLIENT_ID")
    SOCIALACCOUNT_PROVIDERS = {
        "google": {
            "APPS": [{"client_id": _google_id, "secret": env.text("GOOGLE_CLIENT_SECRET")}],
            "SCOPE": ["profile", "email"],
            "OAUTH_PKCE_ENABLED": True,
        }
    }
