"""The page on which a second person joins a member's phone, sits out, or leaves it."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import browser_guests, switching, throttle
from accounts.guests import new_guest
from accounts.lookalikes import look_alike
from accounts.models import User
from accounts.players import current_player
from games.errors import RefusedError
from games.live.table import LiveTable, read_table
from games.live.two_tables import doubles_in
from games.models import Member, Room
from games.models.seat import takes_claims
from games.pages.replies import posted_number
from games.rooms import membership, one_phone
from games.rooms.seats import names
from games.rooms.views import who
from games.rooms.views.forms import NicknameForm

SHARINGS = throttle.Limit("sharings", times=10, seconds=600)


def sharer_in(request: HttpRequest, table: LiveTable, member: Member) -> Member | None:
    """An account's other browsers are not that phone, and are shown only its own hand."""
    others = table.on_the_phone_of(member)[1:]
    return next((each for each in others if browser_guests.knows(request.COOKIES, each.user)), None)


@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    room, player = who.room_at(request, code), current_player(request)
    table = read_table(room.pk)
    if player is None or (owner := table.find(player.pk)) is None or not takes_claims(room):
        return redirect(room)
    form = NicknameForm(request.POST if "nickname" in request.POST else None)
    form.fields["nickname"].label = _("Their nickname")
    sharer, do = sharer_in(request, table, owner), request.POST.get("do", "")
    try:
        if sharer and do:
            _change(request, room, owner, sharer, do)
            return redirect(room)
        if request.method == "POST" and not do and (form.is_valid() or not form.is_bound):
            _add(request, table, owner, form.cleaned_data["nickname"] if form.is_bound else "")
            return redirect(room)
    except (RefusedError, switching.CannotSwitchError) as refusal:
        messages.error(request, str(refusal))
    guests = [guest for guest in browser_guests.guests_of(request) if guest != player]
    context = {
        "room": room,
        "owner": owner,
        "sharer": sharer and _as_seated(room, sharer),
        "form": form,
        "guests": guests,
        "names": [
            person
            for person in names.offered(table)
            if not (person.account or person.present)
            and person.regular.pk not in (owner.regular_id, owner.asks_to_be_id)
            and not any(member.user in guests for member in person.members)
        ],
        "in_progress": read_table(_as_seated(room, owner).room_id).running is not None,
    }
    return render(request, "rooms/one_phone.html", context)


def _as_seated(room: Room, member: Member) -> Member:
    """Their row at whichever table they are at."""
    double = doubles_in(room).filter(stands_for=member) if member.is_at_second_table else None
    return (double and double.first()) or member


def _add(request: HttpRequest, table: LiveTable, owner: Member, nickname: str) -> None:
    assert owner.user is not None
    throttle.spend(SHARINGS, owner.user.pk)
    guests, picked = browser_guests.guests_of(request), None
    guest: User | None
    if "picked" in request.POST:
        picked = posted_number(request, "picked")
        nickname = names.find(table, picked).name
    if nickname:
        if look_alike(nickname, owner.user.name):
            raise RefusedError(_("That is you. One person cannot have two seats."))
        guest = next((each for each in guests if look_alike(nickname, each.name)), None)
    else:
        chosen = posted_number(request, "guest")
        if (guest := next((each for each in guests if each.pk == chosen), None)) is None:
            raise RefusedError(_("That guest has signed out of this browser, or has signed up."))
    who.check_browser(request, table, guest)
    # A refusal leaves no guest behind.
    with transaction.atomic():
        if guest is None:
            one_phone.check_may_share(table, owner)
            switching.check_space(request)
            guest = new_guest(request, nickname, language=owner.user.language)
        one_phone.share(table.room.pk, owner.user.pk, guest, picked)
    browser_guests.remember(request, guest)


def _change(request: HttpRequest, room: Room, owner: Member, sharer: Member, do: str) -> None:
    assert owner.user is not None
    assert sharer.user is not None
    if do in ("watch", "play"):
        seated_in = _as_seated(room, sharer).room_id
        membership.set_only_watching(seated_in, sharer.user.pk, only_watching=do == "watch")
    elif do == "sharer_leaves":
        membership.leave(room.pk, sharer.user.pk)
    elif do == "owner_leaves" and owner.is_guest:
        membership.leave(room.pk, owner.user.pk, is_alone=True)
        switching.choose(request, str(sharer.user.pk))
    else:
        raise RefusedError(_("That message has a missing or wrong “%(field)s”.") % {"field": "do"})
