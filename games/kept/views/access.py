"""A room's own pages are for its people, whether or not they are at its table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import current_player
from games.errors import ForbiddenError
from games.live.table import read_table
from games.models import Member
from games.rooms import admission, codes, regulars

_View = Callable[..., HttpResponse]


def user_of(member: Member) -> User:
    assert member.user is not None
    return member.user


def for_its_people(view: _View) -> _View:
    """Hands the view the reader's row, with its `room`. A stranger is shown to the door."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        player = current_player(request)
        rows = regulars.memberships_of(player) if player else Member.objects.none()
        member = rows.filter(room__code=code, room__is_kept=True).select_related("room").first()
        if member is None and request.method == "GET" and "HX-Request" not in request.headers:
            if player and (room := codes.once_called(code, player)):
                return redirect(request.get_full_path().replace(code, room.code, 1))
            return redirect("room", code)
        if member is None:
            raise ForbiddenError(_("You are not in this room."))
        if member.left_at:
            admission.check_welcome(read_table(member.room_id), player)
        return view(request, member, **kwargs)

    return wrapper
