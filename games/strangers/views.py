"""Play with people, and what is offered to someone whose table does not start."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts import throttle
from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.live.play import check_games_may_start
from games.live.table import read_table
from games.rooms import admission, membership
from games.rooms.opening import NEW_ROOMS
from games.rooms.views.controls import room_control
from games.rooms.views.who import check_browser
from games.strangers import dealing, offers, seating


@require_POST
def play_with_people(request: HttpRequest) -> HttpResponse:
    # Before a visitor is made a guest for nothing.
    admission.check_may_play(current_player(request))
    check_browser(request, None, current_player(request))
    check_games_may_start()
    throttle.spend(NEW_ROOMS, request)
    room = seating.seat(ensure_player(request))
    request.session[offers.SEATED_AT] = room.pk
    return redirect(room)


@require_safe
@never_cache
@room_control
def offer(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    table = read_table(room_id)
    context = {
        "room": table.room,
        "offer": offers.offer_to(table, table.member(user_id)),
        "needs_bots": sum(each.online and not each.is_bot for each in table.lineup)
        < table.room.seats,
    }
    return render(request, "strangers/offer.html", context)


@require_POST
@room_control
def start_with_bots(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse | None:
    table = read_table(room_id)
    if "elsewhere" not in request.POST:
        dealing.deal_with_bots(room_id, user_id)
        return None
    # The offer may be old: leaving a game that has since dealt them in would lose it.
    if offers.offer_to(table, table.member(user_id)) != offers.Offer.ELSEWHERE:
        return None
    check_games_may_start()
    throttle.spend(NEW_ROOMS, request)
    membership.leave(room_id, user_id)
    room = seating.seat(User.objects.get(pk=user_id), at_once=True)
    if room.kind.anyone_may_deal:
        dealing.deal_with_bots(room.pk, user_id, has_waited=True)
    return HttpResponseClientRedirect(room.get_absolute_url())
