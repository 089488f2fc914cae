from django.http import HttpRequest

from accounts.addresses import confirming, ownership
from accounts.lookalikes import lookalike_key
from accounts.models import Sanction, SanctionKind, User
from accounts.names import tidy


def account_for(request: HttpRequest, typed: str) -> User | None:
    """The one account that a name or an address, as typed at sign-in, stands for."""
    if "@" not in typed:
        return User.objects.named(typed) or _renamed_from(typed)
    email, opened = tidy(typed).lower(), confirming.address_opened_by(request)
    if opened and opened.email == email and opened.can_set_verified():
        return User.objects.get(pk=opened.user_id)
    return ownership.holder_of(email)


def _renamed_from(name: str) -> User | None:
    """Someone who was renamed while away knows only their old name."""
    renames = Sanction.objects.filter(kind=SanctionKind.RENAME, former_key=lookalike_key(name))
    rename = renames.filter(user__is_guest=False).first()
    return rename.user if rename else None
