"""Bot accounts and their tokens."""

import hashlib
import secrets
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.deletion import delete_account
from accounts.models import BotAccount, Sanction, SanctionKind, User
from accounts.models.bot import BotAccounts

MAX_BOTS = 5
_TOKEN_PREFIX = "getaway_"


@transaction.atomic
def create_bot(owner: User, name: str) -> BotAccount:
    User.objects.select_for_update().get(pk=owner.pk)
    if owner.bots.count() >= MAX_BOTS:
        raise ValidationError(_("You can have at most %(limit)d bots.") % {"limit": MAX_BOTS})
    return BotAccount.objects.create(user=User.objects.create_user(name), owner=owner)


def new_token(bot: BotAccount) -> str:
    """The only time that it can be read. Any earlier token stops working."""
    token = _TOKEN_PREFIX + secrets.token_urlsafe(32)
    _set_token_hash(bot, hash_of(token))
    return token


def revoke_token(bot: BotAccount) -> None:
    _set_token_hash(bot, "")


def _set_token_hash(bot: BotAccount, token_hash: str) -> None:
    bot.token_hash, bot.connection, bot.seen_at = token_hash, None, None
    bot.save(update_fields=["token_hash", "connection", "seen_at"])


def hash_of(token: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def in_good_standing() -> BotAccounts:
    """A bot is shut out with its owner."""
    barred = Sanction.objects.in_force(SanctionKind.SUSPENSION).order_by().values("user")
    active: BotAccounts = BotAccount.objects.filter(user__is_active=True, owner__is_active=True)
    return active.exclude(user__in=barred).exclude(owner__in=barred)


def losses(user: User, **kwargs: Any) -> list[str]:
    wording = _("Your bot %(name)s is deleted too, with its token and its place on the ladder.")
    return [wording % {"name": bot} for bot in user.bots.select_related("user")]


def erase(user: User, **kwargs: Any) -> None:
    for bot in user.bots.select_related("user"):
        delete_account(bot.user)
    BotAccount.objects.filter(user=user).delete()


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    fields = ("version", "format", "is_open", "in_ladder", "seen_at")
    bots = user.bots.select_related("user")
    return {"bots": [{"name": str(b)} | {name: getattr(b, name) for name in fields} for b in bots]}
