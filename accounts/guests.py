"""Guests play under a nickname, and their history follows them into an account."""

import secrets
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import wishes
from accounts.models import User
from accounts.players import GUEST_SESSION_KEY, current_player, guest_of
from accounts.preferences import PREFERENCE_FIELDS
from accounts.throttle import Limit, spend

NEW_GUESTS = Limit("guests", times=300, seconds=600)

# Sent with `guest` and `account`, for other apps to move the guest's rows.
guest_merging = Signal()


def ensure_player(request: HttpRequest, nickname: str = "") -> User:
    """The request's player, made a guest if there is none. A guest takes the nickname given."""
    player = current_player(request)
    if player is None:
        player = new_guest(request, nickname, **wishes.settings_of(request))
        wishes.spend(request)
        request.session.cycle_key()
        request.session[GUEST_SESSION_KEY] = player.pk
    elif player.is_guest and nickname:
        player.nickname = nickname
        player.save(update_fields=["nickname"])
    return player


def new_guest(request: HttpRequest, nickname: str, **settings: object) -> User:
    spend(NEW_GUESTS, request)
    guest = User(
        username=f"guest:{secrets.token_hex(9)}",
        nickname=nickname or _("Guest %(number)d") % {"number": 1000 + secrets.randbelow(9000)},
        is_guest=True,
        **settings,
    )
    guest.set_unusable_password()
    guest.save()
    return guest


def promise_to_new_account(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """The email may be verified in another browser, so the link cannot stay in the session."""
    if guest := guest_of(request):
        guest.heir = user
        guest.save(update_fields=["heir"])
    before = guest or wishes.visitor(request)
    for name in PREFERENCE_FIELDS:
        setattr(user, name, getattr(before, name))
    user.language = user.language or wishes.language_of_browser(request)
    user.save(update_fields=PREFERENCE_FIELDS)


@transaction.atomic
def merge_into_account(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guests = set(user.former_guests.all())
    if guest := guest_of(request):
        guests.add(guest)
    wishes.hand_to_account(request, user, guest)
    request.session.pop(GUEST_SESSION_KEY, None)
    for guest in guests:
        guest_merging.send(User, guest=guest, account=user)
        guest.delete()
