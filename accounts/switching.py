"""Handing a browser from one guest to another. Nobody is renamed, and no account is switched to."""

import re
from typing import NamedTuple

from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import browser_guests, devices
from accounts.guests import ensure_player
from accounts.lookalikes import look_alike
from accounts.models import User
from accounts.players import GUEST_SESSION_KEY, current_player

# Each is sent with `user`: once their session has ended, and before a guest signs out.
stepped_aside = Signal()
guest_signing_out = Signal()
# Sent with `user`. Each receiver returns sentences on what signing out would cost.
weighing_sign_out = Signal()


class CannotSwitchError(Exception):
    """Its text is for the reader."""


class Choices(NamedTuple):
    # None for a visitor, and for a guest who has yet to choose a name.
    present: User | None
    others: list[User]


def choices_for(request: HttpRequest) -> Choices:
    player = current_player(request)
    if player and not player.is_guest:
        return Choices(player, [])
    others = [guest for guest in browser_guests.guests_of(request) if guest != player]
    return Choices(None if player is None or _is_nobody_yet(player) else player, others)


def _is_nobody_yet(guest: User) -> bool:
    """They have the name that the site gave them, or have done nothing under their own."""
    if number := re.search(r"[0-9]{4}", guest.nickname):
        for code, _name in settings.LANGUAGES:
            with translation.override(code):
                if guest.nickname == _("Guest %(number)d") % {"number": int(number[0])}:
                    return True
    return not (guest.memberships.exists() or guest.seats.exists())


def player_called(request: HttpRequest, nickname: str) -> User:
    """Whoever gave this name. Another name is another person, who takes over the browser."""
    present, others = choices_for(request)
    if not nickname or (present and (not present.is_guest or look_alike(nickname, present.name))):
        return ensure_player(request, nickname)
    if known := next((guest for guest in others if look_alike(nickname, guest.name)), None):
        _hand_over(request, known)
        return known
    if present:
        make_way(request)
    return ensure_player(request, nickname)


def choose(request: HttpRequest, choice: str) -> User | None:
    """`choice` is the id of one of the browser's guests, or "new" for someone else."""
    player = current_player(request)
    if player and not player.is_guest:
        raise CannotSwitchError(_("Sign out first, to let someone else play."))
    if player and choice == str(player.pk):
        return player
    if choice == "new":
        make_way(request)
        return None
    guest = next((g for g in browser_guests.guests_of(request) if str(g.pk) == choice), None)
    if guest is None:
        raise CannotSwitchError(_("That guest has signed out of this browser, or has signed up."))
    _hand_over(request, guest)
    return guest


def make_way(request: HttpRequest) -> None:
    """For someone new, or for an account, which would otherwise take the guest's games."""
    if current_player(request):
        check_space(request)
        _hand_over(request, None)


def check_space(request: HttpRequest) -> None:
    everyone = {current_player(request), *browser_guests.guests_of(request)}
    if sum(each.is_guest for each in everyone if each) >= browser_guests.MOST_GUESTS:
        wording = _("A browser remembers %(limit)d guests. One of them must sign out first.")
        raise CannotSwitchError(wording % {"limit": browser_guests.MOST_GUESTS})


def sign_out(request: HttpRequest, guest: User) -> None:
    guest_signing_out.send(User, user=guest)
    _hand_over(request, None)
    browser_guests.forget(request, guest)
    devices.note_sign_out(request, guest)


def _hand_over(request: HttpRequest, to: User | None) -> None:
    """The session ends, and with it the sockets, the forms and the subscriptions of its guest."""
    if former := current_player(request):
        browser_guests.remember(request, former)
    request.session.flush()
    rotate_token(request)
    devices.note_handover(request)
    if to:
        request.session[GUEST_SESSION_KEY] = to.pk
    if former:
        stepped_aside.send(User, user=former)
