"""A room's buttons and settings, posted by htmx. What they change comes back over the socket."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.forms import TablePreferencesForm
from accounts.models import User
from accounts.players import current_player
from games.bots import DEFAULT_BOT
from games.errors import ForbiddenError, RefusedError
from games.live.redrawing import redraw_tables_of
from games.live.table import read_table
from games.models import Member, Room
from games.pages.replies import refused
from games.rooms import chat, hosting, membership
from games.rooms.views.forms import RoomForm
from games.rooms.views.switches import USUAL, note_usual_pace


def room_control(view: Callable[..., HttpResponse | None]) -> Callable[..., HttpResponse]:
    """Hands the view its room's id and the user's, and turns a refusal into a notice."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        player = current_player(request)
        present = Member.objects.filter(room__code=code, left_at=None)
        member = present.filter(user=player).first() if player else None
        try:
            if player is None or member is None:
                raise ForbiddenError(_("You are not in this room."))
            return view(request, member.room_id, player.pk, **kwargs) or HttpResponse(status=204)
        except RefusedError as refusal:
            return refused(refusal)

    return wrapper


@require_POST
@room_control
def start(request: HttpRequest, room_id: int, user_id: int) -> None:
    hosting.start_game(room_id, user_id)


@require_POST
@room_control
def add_seats(request: HttpRequest, room_id: int, user_id: int) -> None:
    hosting.add_seats(room_id, user_id)


@require_POST
@room_control
def add_bot(request: HttpRequest, room_id: int, user_id: int) -> None:
    hosting.add_bot(room_id, user_id, request.POST.get("bot", DEFAULT_BOT))


@require_POST
@room_control
def invite_bot(request: HttpRequest, room_id: int, user_id: int) -> None:
    hosting.invite_bot(room_id, user_id, request.POST.get("name", ""))


@require_POST
@room_control
def remove(request: HttpRequest, room_id: int, user_id: int, member_id: int) -> None:
    hosting.remove(room_id, user_id, member_id)


@require_POST
@room_control
def mute(request: HttpRequest, room_id: int, user_id: int, member_id: int) -> None:
    chat.set_muted(room_id, user_id, member_id, muted=request.POST.get("muted") == "yes")


@require_POST
@room_control
def watch(request: HttpRequest, room_id: int, user_id: int) -> None:
    membership.set_only_watching(room_id, user_id, only_watching=request.POST.get("watch") == "yes")


@require_POST
@room_control
def leave(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    membership.leave(room_id, user_id)
    room = Room.objects.get(pk=room_id)
    return redirect(room.kind.own_page or "home")


@require_POST
@room_control
def set_preferences(request: HttpRequest, room_id: int, user_id: int) -> None:
    """Those that are posted, as the others may have been changed in another tab."""
    table = read_table(room_id)
    player = table.member(user_id).user
    assert player is not None
    posted, usual_pace = request.POST.copy(), note_usual_pace(request, player)
    if posted.get("bot_pace") == USUAL:
        posted["bot_pace"] = usual_pace
    form = TablePreferencesForm(posted, instance=player)
    form.fields = {name: field for name, field in form.fields.items() if name in request.POST}
    if not (form.fields and form.is_valid()):
        raise RefusedError(_("That is not a hand layout, a sort order or a bot pace."))
    form.instance.save(update_fields=list(form.fields))
    # The switches are the phone's, whichever hand it shows.
    sharing = [each.user_id or 0 for each in table.on_the_phone_of(table.member(user_id))[1:]]
    if sharing:
        User.objects.filter(pk__in=sharing).update(**form.cleaned_data)
    redraw_tables_of(form.instance)


@room_control
def room_settings(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    posted = request.method == "POST"
    table = read_table(room_id)
    hosting.check_host(table, user_id)
    member = table.member(user_id)
    # What was on the form when it was opened, though a game may have begun or ended since.
    during_game = "during_game" in request.POST if posted else table.running is not None
    form = RoomForm(
        request.POST if posted else None,
        instance=table.room,
        reader=member.user,
        during_game=during_game,
        withheld=() if hosting.may_make_lasting_changes(table.room, member) else hosting.LASTING,
    )
    if form.is_valid():
        hosting.change_settings(room_id, user_id, form.values_to_store(), read=form.stored)
        return trigger_client_event(HttpResponse(status=204), "saved")
    context = {"form": form, "room": table.room, "during_game": during_game}
    return render(request, "rooms/settings.html", context, status=422 if posted else 200)
