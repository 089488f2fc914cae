"""The room's page with nobody in it, for a game on the device."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import PreferencesForm
from accounts.models import User
from games.display import felt
from games.display.commands import COMMANDS
from games.display.fragments import Fragments, for_template, fragment
from games.models import Room
from games.offline.handbook import ROOM_CODE, handbook
from games.rooms.opening import AGAINST_BOTS
from games.tableview.actions import Circumstances
from games.tableview.whole import waiting_view


@require_safe
@never_cache
def table(request: HttpRequest) -> HttpResponse:
    nobody = User()
    room = Room(code=ROOM_CODE, kind_name="practice", name=AGAINST_BOTS, has_default_name=True)
    context = {
        "is_on_device": True,
        "me": nobody,
        "room": room,
        "stage": "playing",
        "part": for_template(_empty_table(room)),
        "commands": COMMANDS,
        "form": PreferencesForm(instance=nobody, auto_id="own_%s"),
        "handbook": handbook(),
    }
    # Without the request: the browser keeps this page, so it must name nobody.
    return HttpResponse(render_to_string("offline/table.html", context))


def _empty_table(room: Room) -> Fragments:
    view = waiting_view([], None, 0, [], Circumstances(), anticlockwise=False)
    empty = ("coach", "between", "tally", "people", "staff_note")
    return {
        **felt.table_fragments(view),
        **felt.hand_fragments(view["hand"]),
        **felt.action_fragments(view["actions"]),
        **{name: fragment(f"rooms/{name}") for name in empty},
        "room-name": fragment("rooms/name", name=room.title, chat="off", stage="playing"),
        "result": fragment("table/result"),
        "rules": fragment("rooms/rules", code=room.code),
    }
