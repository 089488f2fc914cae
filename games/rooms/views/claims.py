"""“That's me”: asking at the door or the table, waiting, and the other players' answers."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import switching, throttle
from accounts.players import current_player
from accounts.switching import CannotSwitchError
from games.display.claims import OUTCOMES
from games.display.names import isolated
from games.errors import RefusedError
from games.live.table import read_table
from games.models import ClaimOutcome, Room, SeatClaim
from games.models.seat import CLAIM_MINUTES
from games.pages.replies import done
from games.rooms import admission, codes, membership
from games.rooms.seats import claims, names, subjects
from games.rooms.views import who
from games.rooms.views.controls import room_control

CLAIMS_OF_A_PERSON = throttle.Limit("claims", times=3, seconds=600)
# A new guest costs nothing, but a whole club may share one address.
CLAIMS_OF_AN_ADDRESS = throttle.Limit("claims-address", times=10, seconds=600)


@require_POST
def make(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    room = codes.find_room(request, current_player(request), code)
    if room is None:
        raise Http404
    if "HX-Request" in request.headers:
        _claim(request, room, member_id)
        return HttpResponse(status=204)
    try:
        return _at_the_door(request, room, member_id)
    except (RefusedError, CannotSwitchError) as refusal:
        messages.error(request, str(refusal))
        return redirect(room)


def _at_the_door(request: HttpRequest, room: Room, member_id: int) -> HttpResponse:
    table, player = read_table(room.pk), current_player(request)
    if not (player and table.find(player.pk)):
        person = names.find(table, member_id)
        if (known := who.known_here_as(request, person)) is None and person.account:
            return who.to_signing_in(request, room, person)
        seat = person.present
        needs_the_players = claims.is_needed_for(table, seat) and not (
            known and seat and (seat.user == known or not membership.has_cards(table, seat))
        )
        if seat is None or not needs_the_players:
            who.come_in_as(request, table, person)
            return redirect(room)
        if known and known.is_guest:
            switching.choose(request, str(known.pk))
        member_id = seat.pk
    return redirect("room_claim_waiting", room.code, _claim(request, room, member_id).pk)


def _claim(request: HttpRequest, room: Room, member_id: int) -> SeatClaim:
    player = current_player(request)
    # Someone who has gone Back to the door and tapped again is waiting already.
    waiting = SeatClaim.objects.filter(seat=member_id, seat__room=room, outcome="")
    if player and (own := waiting.filter(claimant=player).first()):
        return own
    table = read_table(room.pk)
    seat = claims.check(table, member_id, player)
    throttle.spend(CLAIMS_OF_AN_ADDRESS, request)
    is_known = player and (table.find(player.pk) or admission.twin_of(table, player) == seat)
    if player is None or not is_known:
        player = who.player_called(request, seat.name)
        who.check_browser(request, table, player)
    throttle.spend(CLAIMS_OF_A_PERSON, player.pk)
    return claims.make(room.pk, player, member_id)


@never_cache
@require_safe
def waiting(request: HttpRequest, code: str, claim_id: int) -> HttpResponse:
    own = SeatClaim.objects.filter(claimant=current_player(request), seat__room__code=code)
    claim = get_object_or_404(own.select_related("seat__room"), pk=claim_id)
    room, outcome = claim.seat.room, claim.outcome
    if outcome == ClaimOutcome.GRANTED:
        go = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
        return go(room.get_absolute_url())
    context = {
        "room": room,
        "claim": claim,
        "version": subjects.version_of(claim),
        "outcome": outcome and _(OUTCOMES[outcome]) % {"name": isolated(claim.seat.name)},
        "minutes": CLAIM_MINUTES,
    }
    return render(request, "rooms/claim_waiting.html", context)


@require_POST
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    own = SeatClaim.objects.filter(claimant=current_player(request), seat__room__code=code)
    if (claim := own.select_related("seat__room").last()) is None:
        raise Http404
    claims.withdraw(claim.seat.room_id, claim.claimant_id)
    is_at_the_table = "HX-Request" in request.headers
    return HttpResponse(status=204) if is_at_the_table else redirect(claim.seat.room)


@require_POST
@room_control
def answer(request: HttpRequest, room_id: int, user_id: int, claim_id: int) -> HttpResponse:
    claims.answer(room_id, user_id, claim_id, agrees=request.POST.get("agrees") == "yes")
    return done(_("You have answered."))
