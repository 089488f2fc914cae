"""Deleting an account leaves a nameless row, on which others' ratings and replays still rest."""

import secrets
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.dispatch import Signal

from accounts.models import Letter, User

# Sent with `user`, for other apps to remove what they hold.
account_deleting = Signal()
# Sent with `user`. Each receiver returns sentences on what else would go with the account.
weighing_deletion = Signal()


def losses_of(user: User) -> list[str]:
    replies: list[Any] = weighing_deletion.send(User, user=user)
    return [line for _receiver, lines in replies for line in lines]


@transaction.atomic
def delete_account(user: User) -> None:
    account_deleting.send(User, user=user)
    addresses = EmailAddress.objects.filter(user=user)
    Letter.objects.filter(to__in=addresses.values("email")).delete()
    addresses.delete()
    SocialAccount.objects.filter(user=user).delete()
    Authenticator.objects.filter(user=user).delete()
    user.reset_links.all().delete()
    user.groups.clear()
    user.user_permissions.clear()
    blank = User(
        pk=user.pk,
        username=f"deleted:{secrets.token_hex(8)}",
        is_guest=user.is_guest,
        is_active=False,
    )
    blank.set_unusable_password()
    blank.save()
