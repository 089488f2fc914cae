"""Who is at the door: one of this browser's guests, or one of the room's people."""

from collections import Counter
from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import browser_guests, switching, throttle
from accounts.lookalikes import look_alike
from accounts.models import User
from accounts.players import current_player
from games.errors import ForbiddenError, RefusedError
from games.live.table import LiveTable, read_table
from games.models import Room
from games.models.seat import takes_claims
from games.pages.replies import action, done, posted_number
from games.rooms import admission, codes, membership
from games.rooms.regulars import Person
from games.rooms.seats import claims, names, standing

NAMES_OF_A_PERSON = throttle.Limit("names", times=3, seconds=600)
# A whole family may come in new browsers from one address.
NAMES_OF_AN_ADDRESS = throttle.Limit("names-address", times=20, seconds=600)


def room_at(request: HttpRequest, code: str) -> Room:
    if (room := codes.find_room(request, current_player(request), code)) is None:
        raise Http404
    return room


def check_browser(request: HttpRequest, table: LiveTable | None, user: User | None) -> None:
    housemates = browser_guests.everyone_who_has_used(request)
    if (player := current_player(request)) and player.is_guest:
        housemates.append(player.pk)
    standing.check_browser(table, user, housemates)


def player_called(request: HttpRequest, nickname: str) -> User:
    try:
        return switching.player_called(request, nickname)
    except switching.CannotSwitchError as refusal:
        raise RefusedError(str(refusal)) from refusal


def names_at_the_door(table: LiveTable, player: User | None) -> dict[str, object]:
    """A room that is full offers them too, as one of them may have a seat."""
    if not takes_claims(table.room):
        return {}
    try:
        admission.check_welcome(table, player)
    except RefusedError:
        return {}
    people, seats = names.offered(table), claims.players_at(table)
    own = next((p for p in people if player and _has_been(p, player)), None)
    if player and not player.is_guest:
        people = [] if own else [person for person in people if not person.account]
    people = [person for person in people if person != own or person.present]
    has_an_empty_seat = any(p.present in seats and not p.account for p in people)
    has_guests_online = any(seat.is_guest and seat.online for seat in seats)
    counts = Counter(person.name for person in people)
    return {
        "may_claim": bool(people) or has_guests_online,
        "names": sorted(people, key=lambda person: person.name.casefold()),
        "namesakes": {name for name, count in counts.items() if count > 1},
        "names_are_open": bool(people) and (own is None or own.present is not None),
        "has_an_empty_seat": has_an_empty_seat,
        "has_guests_online": has_guests_online,
    }


def _has_been(person: Person, user: User) -> bool:
    return any(member.user_id == user.pk for member in person.members)


def known_here_as(request: HttpRequest, person: Person) -> User | None:
    """Whoever of this browser has been that person."""
    player = current_player(request)
    guests = [] if player and not player.is_guest else browser_guests.guests_of(request)
    return next((user for user in (player, *guests) if user and _has_been(person, user)), None)


def to_signing_in(request: HttpRequest, room: Room, person: Person) -> HttpResponse:
    """A guest's games go to whoever signs in, so one of another name steps aside first."""
    present = switching.choices_for(request).present
    if present and not present.is_guest:
        raise ForbiddenError(_("Sign out first, to let someone else play."))
    if present and not (look_alike(present.name, person.name) or _has_been(person, present)):
        switching.make_way(request)
    messages.info(request, _("That name belongs to an account. Sign in to use it."))
    return redirect_to_login(room.get_absolute_url())


def come_in_as(request: HttpRequest, table: LiveTable, person: Person) -> None:
    if known := known_here_as(request, person):
        if known.is_guest:
            switching.choose(request, str(known.pk))
        membership.join(table.room.pk, known)
        return
    player = current_player(request)
    admission.check_admission(table, player, only_watching=False)
    names.check(table, person)
    names.check_queue(table.room)
    throttle.spend(NAMES_OF_AN_ADDRESS, request)
    player = player_called(request, person.name)
    check_browser(request, table, player)
    throttle.spend(NAMES_OF_A_PERSON, player.pk)
    names.come_in(table.room.pk, player, person.members[0].pk)


@require_POST
def choose(request: HttpRequest, code: str) -> HttpResponse:
    room = room_at(request, code)
    try:
        guest = switching.choose(request, request.POST.get("who", ""))
    except switching.CannotSwitchError as refusal:
        messages.error(request, str(refusal))
        return redirect(room)
    # The door says why not.
    with suppress(RefusedError):
        if guest:
            check_browser(request, read_table(room.pk), guest)
            membership.join(room.pk, guest)
    return redirect(room)


@action
def answer(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    player = current_player(request)
    room = Room.objects.filter(code=code, members__user=player).first() if player else None
    if player is None or room is None:
        raise ForbiddenError(_("You are not in this room."))
    agrees = request.POST.get("agrees") == "yes"
    names.answer(room.pk, player, member_id, posted_number(request, "line"), agrees=agrees)
    return done(_("You have answered."))
