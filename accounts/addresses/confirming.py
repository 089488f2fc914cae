"""An address is confirmed by one browser that has both the link and the account.

The link alone proves only that someone reads that mailbox. After a typo that is a stranger, who
could then reset the password.
"""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import ratelimit
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.addresses import ownership, sign_ups
from accounts.models import User

_OPENED_LINK = "opened_confirmation"


def send_link(request: HttpRequest, address: EmailAddress, *, signup: bool = False) -> None:
    """To an address that another account has confirmed, it says so instead. No page does."""
    if not ratelimit.consume(request, action="confirm_email", key=address.email):
        wording = _("Several links were asked for just now, so no new one is sent. Wait 5 minutes.")
        messages.warning(request, wording)
    elif address.can_set_verified():
        sign_ups.keep_for_a_new_link(address.user)
        address.send_confirmation(request, signup=signup)
    else:
        get_adapter(request).send_account_already_exists_mail(address.email)


def address_of(key: str) -> EmailAddress | None:
    confirmation = EmailConfirmationHMAC.from_key(key)
    return confirmation.email_address if confirmation else None


def keep_link(request: HttpRequest, key: str) -> None:
    request.session[_OPENED_LINK] = key


def address_opened_by(request: HttpRequest) -> EmailAddress | None:
    key = request.session.get(_OPENED_LINK)
    return address_of(key) if key else None


@transaction.atomic
def confirm(request: HttpRequest, address: EmailAddress) -> None:
    """allauth then makes it the account's own, and tells the one that it replaces."""
    request.session.pop(_OPENED_LINK, None)
    if address.can_set_verified():
        for other in EmailAddress.objects.filter(user=address.user).exclude(pk=address.pk):
            if not ownership.may_be_written_to(address.user, other.email):
                other.delete()
    get_adapter(request).confirm_email(request, address)


@transaction.atomic
def ask_for_change(user: User, email: str) -> EmailAddress:
    """The account keeps its own address until the new one is confirmed."""
    cancel_change(user)
    return EmailAddress.objects.get_or_create(user=user, email=email)[0]


def cancel_change(user: User) -> None:
    EmailAddress.objects.filter(user=user, verified=False).exclude(
        email=user.email.lower()
    ).delete()


@transaction.atomic
def replace(user: User, email: str) -> None:
    """Where no link can be sent. An address that was once confirmed goes too."""
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    correct(user, email)


@transaction.atomic
def correct(user: User, email: str) -> EmailAddress:
    """For an account that has confirmed none, and so has no address to keep."""
    EmailAddress.objects.filter(user=user, verified=False).exclude(email=email).delete()
    address = EmailAddress.objects.get_or_create(user=user, email=email)[0]
    address.set_as_primary()
    return address
