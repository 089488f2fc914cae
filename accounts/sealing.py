"""Encrypts what the database must hold and a copy of it must not give away."""

import base64

from cryptography.fernet import Fernet, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


def seal(text: str) -> str:
    return _keys().encrypt(text.encode()).decode()


def unseal(sealed: str) -> str:
    """Raises `InvalidToken` if it was sealed under a key that the site no longer has."""
    return _keys().decrypt(sealed).decode()


def _keys() -> MultiFernet:
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    derived = (salted_hmac("sealing", "", secret, algorithm="sha256") for secret in secrets)
    return MultiFernet(Fernet(base64.urlsafe_b64encode(key.digest())) for key in derived)
