"""The host's sheet for the next game's seats. Each of its buttons is answered with the sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games.display.names import isolated
from games.live.table import LiveTable, read_table
from games.live.two_tables import second_table_of
from games.models import Member
from games.pages.replies import posted_number
from games.rooms import hosting, seating, splitting
from games.rooms.views.controls import room_control


def _tables(room_id: int) -> list[LiveTable]:
    table = read_table(room_id)
    second = second_table_of(table.room) if table.is_split else None
    return [table, read_table(second.pk)] if second else [table]


def _plan(table: LiveTable, number: int) -> dict[str, object]:
    lineup, waiting = table.turns
    neighbours = [None, *lineup, None]
    return {
        "number": number,
        "in_progress": table.running is not None,
        "seated": list(zip(neighbours, lineup, neighbours[2:], strict=False)),
        "others": [*waiting, *(p for p in table.people_here if p.only_watching)],
    }


def _sheet(request: HttpRequest, tables: list[LiveTable], user_id: int) -> HttpResponse:
    first = tables[0]
    context = {
        "code": first.room.code,
        "plans": [_plan(table, number) for number, table in enumerate(tables, 1)],
        "is_split": len(tables) > 1,
        "movers": [] if first.is_split else splitting.who_would_move(first, first.member(user_id)),
    }
    return render(request, "seating/sheet.html", context)


def _done(
    request: HttpRequest, room_id: int, user_id: int, text: str = "", about: int = 0
) -> HttpResponse:
    tables = _tables(room_id)
    text = text or _where_is(about, tables)
    return trigger_client_event(_sheet(request, tables, user_id), "done", {"text": text})


def _where_is(member_id: int, tables: list[LiveTable]) -> str:
    for table in tables:
        for member in (each for each in table.here if member_id in (each.pk, each.stands_for_id)):
            return _standing_of(member, table)
    return ""


def _standing_of(member: Member, table: LiveTable) -> str:
    name, lineup = isolated(member.name), table.lineup
    if member not in lineup:
        return _("%(name)s sits out the next game.") % {"name": name}
    return _("%(name)s has seat %(seat)d.") % {"name": name, "seat": lineup.index(member) + 1}


def _at_second(request: HttpRequest) -> bool:
    return request.POST.get("table") == "2"


@require_safe
@never_cache
@room_control
def sheet(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    tables = _tables(room_id)
    hosting.check_host(tables[0], user_id)
    return _sheet(request, tables, user_id)


@require_POST
@room_control
def swap(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    """`member` changes places with whoever is `above` or `below` them."""
    member, is_up = posted_number(request, "member"), "above" in request.POST
    other = posted_number(request, "above" if is_up else "below")
    first, second = (other, member) if is_up else (member, other)
    seating.swap(room_id, user_id, first, second, at_second=_at_second(request))
    return _done(request, room_id, user_id, about=member)


@require_POST
@room_control
def shuffle(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    seating.shuffle(room_id, user_id, at_second=_at_second(request))
    return _done(request, room_id, user_id, _("The next game’s seats are shuffled."))


@require_POST
@room_control
def choose(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    member, choice = posted_number(request, "member"), request.POST.get("choice", "")
    seating.choose(room_id, user_id, member, choice, at_second=_at_second(request))
    return _done(request, room_id, user_id, about=member)


@require_POST
@room_control
def split(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    splitting.split(room_id, user_id)
    return _done(request, room_id, user_id, _("There are now two tables."))


@require_POST
@room_control
def move(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    member = posted_number(request, "member")
    splitting.move(room_id, user_id, member, to_second=_at_second(request))
    return _done(request, room_id, user_id, about=member)


@require_POST
@room_control
def join(request: HttpRequest, room_id: int, user_id: int) -> HttpResponse:
    splitting.join(room_id, user_id)
    return _done(request, room_id, user_id, _("There is one table again."))
