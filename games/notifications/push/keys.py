"""The key pair by which push services know this site (VAPID).

It is derived from the secret key, so every process has it and a backup keeps it as it keeps that.
"""

from base64 import urlsafe_b64encode
from functools import cache
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)
from django.conf import settings
from django.utils.crypto import salted_hmac


class SiteKey(NamedTuple):
    # As a browser is given it.
    public: str
    public_pem: bytes
    private_pem: bytes


def current() -> SiteKey:
    return _derived_from(settings.SECRET_KEY)


def known_as(public: str) -> SiteKey | None:
    """A subscription is tied to the key that it was made with, which may be a fallback by now."""
    keys = map(_derived_from, [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS])
    return next((key for key in keys if key.public == public), None)


def as_text(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


@cache
def _derived_from(secret: str) -> SiteKey:
    curve = ec.SECP256R1()
    number = int.from_bytes(salted_hmac("web push", "", secret, algorithm="sha512").digest())
    private = ec.derive_private_key(number % (curve.group_order - 1) + 1, curve)
    public = private.public_key()
    return SiteKey(
        as_text(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)),
        public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
    )
