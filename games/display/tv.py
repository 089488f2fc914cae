"""A room as a TV shows it: the spectator's table, and what stands beside it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.display import felt
from games.display.between import tally_fragment
from games.display.fragments import Fragments, drawn, fragment
from games.display.scene import TallyLine, sitter_of
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.models import Member, Room
from games.tableview.actions import Circumstances
from games.tableview.messages import Message, message
from games.tableview.sight import Sight
from games.tableview.whole import TableView, table_view, waiting_view, with_next_deal


def game_fragments(sight: Sight) -> Fragments:
    """With no result, which would cover the last trick."""
    return _on_the_felt(table_view(sight)) | {"result": fragment("table/result")}


def idle_fragments(
    room: Room,
    lineup: Sequence[Member],
    finished: Sight | None,
    says: list[Message],
    *,
    shows_next_deal: bool,
) -> Fragments:
    """When there is no play to show."""
    sitters, anticlockwise = [sitter_of(member) for member in lineup], room.is_anticlockwise
    if finished is None:
        table = waiting_view(
            sitters, None, room.seats, says, Circumstances(), anticlockwise=anticlockwise
        )
    else:
        table = table_view(finished)
        table["prompt"] = {"says": says, "before": None, "turn": "", "is_mine": False}
        if shows_next_deal:
            table = with_next_deal(table, sitters, None, room.seats, anticlockwise=anticlockwise)
    result = table["result"]
    shown = {**result, "order": [(placing, None) for placing in result["order"]]} if result else {}
    return _on_the_felt(table) | {"result": drawn("table/result", {**shown, "is_only_shown": True})}


def _on_the_felt(table: TableView) -> Fragments:
    """Nobody can ask a TV for the last trick."""
    return {key: html for key, html in felt.table_fragments(table).items() if key != "last-trick"}


def what_is_awaited(players: int, *, in_progress: bool, was_stopped: bool) -> list[Message]:
    if in_progress:
        return [message("waiting.closed_game")]
    key = "waiting.players" if players < MIN_PLAYERS else "waiting.host"
    return [*[message("waiting.stopped")] * was_stopped, message(key)]


def surroundings(room: Room, tally: Sequence[TallyLine], stage: str, language: str) -> Fragments:
    """It shows the first lines of `tally`, as a TV does not scroll."""
    return {
        "room-name": fragment("tv/name", name=room.title, stage=stage, language=language),
        "welcome": fragment("tv/welcome", is_locked=room.is_locked, only_for=_only_for(room)),
        "tally": tally_fragment(tally[:MAX_PLAYERS]),
    }


def _only_for(room: Room) -> str:
    if room.kind.is_for_members:
        return _("For members of the club")
    return _("For people with accounts") if room.accounts_only else ""
