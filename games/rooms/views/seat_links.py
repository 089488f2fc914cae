"""Making a personal link at the table, using it in another browser, and taking the seat back."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.guests import ensure_player
from accounts.models import User
from accounts.players import current_player
from games.errors import ClosedError, RefusedError
from games.models import Room, SeatLink
from games.models.seat import LINK_MINUTES
from games.pages.links import qr_in_page, shareable_url
from games.rooms.seats import links, moving
from games.rooms.views.controls import room_control


@require_POST
@room_control
def make(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    link = f"{shareable_url(request, reverse('seat_link'))}#{links.make(room_id, user_id)}"
    room = Room.objects.get(pk=room_id)
    context = {"room": room, "link": link, "qr": qr_in_page(link), "minutes": LINK_MINUTES}
    return render(request, "rooms/seat_link.html", context)


@require_POST
@room_control
def cancel(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    links.cancel(room_id, user_id)
    context = {"room": Room.objects.get(pk=room_id), "was_cancelled": True}
    response = render(request, "rooms/seat_link.html", context)
    return trigger_client_event(response, "done", {"text": _("That link no longer works.")})


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "rooms/seat_page.html")
    token, player = request.POST.get("token", ""), current_player(request)
    table, seat = links.look(links.find(token), player)
    links.use(token, player or ensure_player(request, seat.name), is_new=player is None)
    return redirect(table.room)


@require_POST
def offer(request: HttpRequest) -> HttpResponse:
    """What the link would do in this browser. It is a post only to keep the secret out of logs."""
    player, link = current_player(request), None
    context: dict[str, object]
    try:
        link = links.find(request.POST.get("token", ""))
        table, seat = links.look(link, player)
        context = {"room": table.room, "seat": seat}
    except RefusedError as refusal:
        context = {"refusal": refusal, "is_spent": isinstance(refusal, ClosedError)}
    context["own_room"] = _room_if_in_it(link, player) if link and player else None
    return render(request, "rooms/seat_offer.html", context)


def _room_if_in_it(link: SeatLink, player: User) -> Room | None:
    is_in = player.memberships.filter(room=link.member.room_id, left_at=None).exists()
    return link.member.room if is_in else None


@require_POST
def take_back(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    room = Room.objects.filter(code=code, members__user=player).first() if player else None
    if player is None or room is None:
        raise Http404
    moving.take_back(room.pk, player)
    return redirect(room)
