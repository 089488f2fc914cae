"""A room's page, or its door for someone who is not yet in."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import switching
from accounts.models import User
from accounts.players import current_player
from games.display.commands import COMMANDS
from games.display.felt import hand_fragments
from games.display.fragments import for_template
from games.display.measures import closing_of
from games.display.room import stage_of
from games.display.rules import differences, rules_in_force
from games.display.scene import sitter_of
from games.errors import RefusedError
from games.live import passing, returning
from games.live.changes import bring_room_up
from games.live.table import LiveTable, read_table
from games.live.two_tables import doubles_in
from games.live.updates import sight_for
from games.models import Gathering, Member, Reaction, Room
from games.models.chat import MAX_CHAT_LENGTH
from games.models.seat import takes_claims
from games.pages.links import qr_image, shareable_url
from games.rooms import admission, chat, codes, invitations, membership, parting, presence, regulars
from games.rooms.seats import links, moving
from games.rooms.views import one_phone, who
from games.rooms.views.home import nickname_form_for
from games.rooms.views.switches import note_usual_pace
from games.tableview.hand import hand_of

_REACTIONS = tuple(Reaction.choices)


@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    found = codes.find_room(request, player, code)
    if found is None:
        return render(request, "rooms/not_found.html", status=404)
    if found.code != code:
        return redirect(invitations.path_to(found, request))
    table = read_table(found.pk, found)
    member = table.find(player.pk) if player else None
    if player and member and member.language != request.LANGUAGE_CODE:
        presence.note_language(found.pk, player.pk, request.LANGUAGE_CODE)
        table = read_table(found.pk)
        member = table.find(player.pk)
    if elsewhere := _other_table_for(table, member):
        return redirect("room", elsewhere)
    if member and request.method == "POST":
        return redirect(found)
    if not member and player and found.lesson and found.members.filter(user=player).exists():
        return _lesson_left(request, found, player)
    if not member and found.kind.own_page:
        return redirect(found.kind.own_page)
    if not member:
        invitations.take_up(request, player)
    return _table_page(request, table, member) if member else _door(request, table, player)


def _other_table_for(table: LiveTable, member: Member | None) -> str:
    """Its code. A second table has no door, and the room's own link leads to both."""
    if member is None:
        return table.room.parent_code if table.room.parent_id else ""
    if not member.is_at_second_table:
        return ""
    if double := doubles_in(table.room).filter(stands_for=member).select_related("room").first():
        return double.room.code
    bring_room_up(table.room.pk)
    return table.room.code


def _lesson_left(request: HttpRequest, room: Room, learner: User) -> HttpResponse:
    """Back leads here from the next lesson."""
    present = Room.objects.filter(members__user=learner, members__left_at=None).exclude(lesson="")
    return render(request, "learn/lesson_left.html", {"room": room, "present": present.last()})


def _table_page(request: HttpRequest, table: LiveTable, member: Member) -> HttpResponse:
    assert member.user is not None
    note_usual_pace(request, member.user)
    sharer = one_phone.sharer_in(request, table, member)
    reader = passing.covered(member) if sharer else member
    update = returning.for_a_page(table, reader)
    if sharer:
        passing.add_cover(update, table, member)
    fragments, update["html"] = update["html"], {}
    if sight := sight_for(table, reader):
        fragments.update(hand_fragments(hand_of(sight), marked=True))
    context = {
        "room": table.room,
        "home": table.room.home,
        "part": for_template(fragments),
        "update": update,
        "stage": stage_of(sight, in_progress=table.running is not None),
        "member_id": f"{member.pk}.{sharer.pk}" if sharer else member.pk,
        "is_shared": sharer is not None,
        "may_share": takes_claims(table.room.home),
        "is_by_ear": table.room.is_by_ear,
        "may_carry": links.is_for(table, member),
        "commands": COMMANDS,
        "reactions": _REACTIONS,
        "chat_limit": MAX_CHAT_LENGTH,
        "chat_length": chat.HISTORY_LENGTH,
        "chat_rate": chat.CHAT_RATE,
        "invitation": shareable_url(request, table.room.home.get_absolute_url()),
    }
    return render(request, "rooms/room.html", context)


def _door(request: HttpRequest, table: LiveTable, player: User | None) -> HttpResponse:
    form = nickname_form_for(request)
    only_watching = "watch" in request.POST
    refusal, status = "", 200
    try:
        admission.check_admission(table, player, only_watching=only_watching)
        who.check_browser(request, table, player)
        if request.method == "POST" and (form is None or form.is_valid()):
            player = who.player_called(request, form.cleaned_data["nickname"] if form else "")
            who.check_browser(request, table, player)
            membership.join(table.room.pk, player, only_watching=only_watching)
            return redirect(table.room)
    except RefusedError as error:
        refusal, status = str(error), error.status
    context = {
        "room": table.room,
        "title": _title_at_the_door(table.room, player, is_refused=bool(refusal)),
        "form": form,
        "refusal": refusal,
        "closing": closing_of(table.room),
        "happened": parting.what_happened(table, player, is_refused=bool(refusal)),
        "may_take_back": moving.holder_for(table, player) is not None,
        **who.names_at_the_door(table, player),
        "who": switching.choices_for(request),
        "in_progress": table.running is not None,
        "sitters": [sitter_of(member) for member in _at_the_table(table)],
        "at_second_table": [sitter_of(p) for p in table.people if p.is_at_second_table],
        **_of_a_kept_room(table, player),
        "differences": differences(table.room),
        "rules": rules_in_force(table.room, player),
    }
    status = 200 if context["may_take_back"] else status
    return render(request, "rooms/door.html", context, status=status)


def _at_the_table(table: LiveTable) -> list[Member]:
    deal = table.running
    return [member for member in table.here if deal.player_of(member)] if deal else table.lineup


def _of_a_kept_room(table: LiveTable, player: User | None) -> dict[str, object]:
    if not table.room.is_kept:
        return {}
    played = table.room.games.filter(is_aborted=False).exclude(finished_at=None).order_by("-id")
    lineup = _at_the_table(table)
    return {
        "last_played": played.values_list("finished_at", flat=True).first(),
        "called": Gathering.objects.still_open().filter(room=table.room),
        "others_here": [sitter_of(p) for p in table.people_here if p.online and p not in lineup],
        "belongs": player and regulars.memberships_of(player).filter(room=table.room).exists(),
    }


def _title_at_the_door(room: Room, player: User | None, *, is_refused: bool) -> str:
    """Empty for an outsider at a club's room, who is told nothing about it."""
    has_been_in = player is not None and room.members.filter(user=player).exists()
    return "" if room.kind.is_for_members and is_refused and not has_been_in else room.title


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    found = codes.find_room(request, player, code)
    if found is None:
        raise Http404
    # A second table's code outlasts a change of the room's link.
    is_in_it = player is not None and found.members.filter(user=player, left_at=None).exists()
    return qr_image(request, invitations.path_to(found.home if is_in_it else found, request))
