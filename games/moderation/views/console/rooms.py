"""Every room, and one room as a spectator sees it."""

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.spelling import pattern_for
from games.display import felt
from games.display.fragments import for_template
from games.display.sentences import sentences
from games.errors import RefusedError
from games.live.history import replayed
from games.live.table import LiveTable, read_table
from games.live.updates import sight_from
from games.models import ChatMessage, Game, Member, Report, Room
from games.moderation import authority, cases
from games.moderation.subjects import ROOM, ROOMS, version_of_room
from games.moderation.views.console.access import has_rooms, page_for, page_of
from games.pages.search import searched_for
from games.replays import access
from games.rooms import codes
from games.rooms.keepers import keeper_of
from games.tableview.narration import narrate
from games.tableview.whole import table_view

_MESSAGES_SHOWN = 50
_MOVES_SHOWN = 8


def moderated_room(actor: User, code: str) -> Room:
    """An unknown room and someone else's look the same, so codes cannot be guessed here."""
    rooms = authority.rooms_of(actor)
    # The staff log keeps the code that a room had at the time.
    for named in (Q(code=code), Q(former_codes__icontains=f'"{code}"')):
        if rooms is not None and (room := rooms.filter(named).first()):
            return room
    raise PermissionDenied


@require_safe
@page_for(has_rooms)
def room_list(request: HttpRequest, actor: User) -> HttpResponse:
    rooms, wanted = authority.rooms_of(actor), searched_for(request)
    assert rooms is not None
    following = {"subject": ROOMS.name, "version": ROOMS.state_for(actor)}
    if wanted:
        players = Member.objects.filter(room=OuterRef("pk"), name__regex=pattern_for(wanted))
        rooms = rooms.filter(
            Q(name__regex=pattern_for(wanted)) | Q(code=codes.normalise(wanted)) | Exists(players)
        )
    else:
        rooms = rooms.filter(closed_at=None, is_asleep=False)
    open_cases = cases.visible_to(actor).filter(resolved_at=None) if actor.moderates else []
    running = Game.objects.filter(room=OuterRef("pk"), finished_at=None)
    listed = rooms.annotate(
        report_count=Count("reports", filter=Q(reports__case__in=open_cases)),
        in_progress=Exists(running),
        paused=Exists(running.filter(paused_at__isnull=False)),
    ).prefetch_related(Prefetch("members", Member.objects.filter(left_at=None), to_attr="present"))
    context = {"page": page_of(request, listed.order_by("-report_count", "-id")), "wanted": wanted}
    return render(request, "console/rooms.html", context | following)


@require_safe
@page_for(has_rooms)
def room_page(request: HttpRequest, actor: User, code: str) -> HttpResponse:
    room = moderated_room(actor, code)
    version = version_of_room(room)
    if request.headers.get("X-Version") == version:
        return HttpResponse(status=204)
    table = read_table(room.pk)
    open_reports = Report.objects.filter(
        room=room, case__in=cases.visible_to(actor), case__resolved_at=None
    )
    context = {
        "frame": "parts/live_only.html" if "X-Version" in request.headers else "base.html",
        "subject": f"{ROOM.name}:{room.code}",
        "version": version,
        "room": table.room,
        "game": table.running.game if table.running else None,
        "people": table.members,
        "removed": room.members.filter(left_at__isnull=False, barred_until__gt=timezone.now()),
        "muted_leavers": room.members.filter(left_at__isnull=False, is_silenced=True),
        "chat": list(_chat_for(actor, room).order_by("-id")[:_MESSAGES_SHOWN]),
        "reports": open_reports.select_related("case__subject") if actor.moderates else (),
        "refusal": authority.why_not_act_in(actor, table),
        **_spectators_view(actor, table),
    }
    return render(request, "console/room.html", context)


def _chat_for(actor: User, room: Room) -> QuerySet[ChatMessage]:
    """An organiser reads nothing from before they were in the club."""
    messages = room.messages.select_related("author")
    joined = None if actor.moderates else keeper_of(room).excluded_until(room, actor)
    return messages.filter(sent_at__gt=joined) if joined else messages


def _spectators_view(actor: User, table: LiveTable) -> dict[str, object]:
    if (deal := table.deal) is None:
        return {}
    if access.would_spoil(deal.game, actor):
        return {"unseen_because": _("Finish that day’s hands yourself to see this one.")}
    try:
        keeper_of(table.room).check_looking_on(table.room, actor)
    except RefusedError as refusal:
        return {"unseen_because": refusal}
    sight, game = sight_from(table, deal, None, actor), deal.game
    steps = [step for _state, step in replayed(game, game.record())][-_MOVES_SHOWN:]
    return {
        "part": for_template(felt.table_fragments(table_view(sight))),
        "moves": [sentences(line["says"]) for line in narrate(sight, steps)][::-1],
    }
