"""Browsers share cookies between the ports of a host, and a demo may even take the same port.

So a site that finds another's session in the usual cookie leaves it there, and uses a second name.
"""

from collections.abc import Mapping

from django.conf import settings
from django.utils.crypto import salted_hmac


def second_name(secret: str | None = None) -> str:
    mark = salted_hmac("session cookie", "", secret, algorithm="sha256").hexdigest()[:8]
    return f"{settings.SESSION_COOKIE_NAME}_{mark}"


def name_among(cookies: Mapping[str, str]) -> str:
    own = map(second_name, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS])
    return next((name for name in own if name in cookies), settings.SESSION_COOKIE_NAME)


def session_key_in(cookies: Mapping[str, str]) -> str:
    return cookies.get(name_among(cookies), "")
