"""Two-factor secrets, and the seed of the recovery codes, are stored sealed."""

from contextlib import suppress
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from cryptography.fernet import InvalidToken
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Switches
from accounts.sealing import seal, unseal
from accounts.stopping import needs_the_operator


class TwoFactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_totp_issuer(self) -> str:
        """In an authenticator's link, a colon would end the name."""
        return Switches.current().name.replace(":", " ") or "Getaway"

    def encrypt(self, text: str) -> str:
        return seal(text)

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return unseal(encrypted_text)
        except InvalidToken as error:
            raise needs_the_operator(
                _(
                    "Your two-factor codes cannot be checked, because this site’s secret key has "
                    "changed. Whoever runs it can put the old key in SECRET_KEY_FALLBACKS."
                )
            ) from error


def reseal(**kwargs: Any) -> None:
    """Runs at each start, so that an old key is needed for one start only."""
    if not settings.SECRET_KEY_FALLBACKS:
        return
    with transaction.atomic():
        for authenticator in Authenticator.objects.select_for_update():
            for name in authenticator.data.keys() & {"secret", "seed"}:
                with suppress(InvalidToken):
                    authenticator.data[name] = seal(unseal(authenticator.data[name]))
            authenticator.save(update_fields=["data"])
