"""What a TV is sent about a table. It has no seat, so its view is a spectator's or none."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from games.display import tv
from games.display.customs import loser_word_for
from games.display.fragments import Fragments, in_language
from games.display.names import isolated
from games.display.rules import avoids_bhaabi
from games.display.scene import person_of
from games.display.sentences import sentences, spoken
from games.live.table import ChangingTable, LiveTable
from games.live.updates import Update, show_first, sight_from, silent_update
from games.models import DisplayLink
from games.tableview import narration
from games.tableview.latest import latest_of
from games.tableview.narration import Step
from games.tableview.sight import Sight


def whole_screen(table: LiveTable, link: DisplayLink) -> Update:
    with in_language(link.language):
        sight = _sight(table)
        html = _felt(table, sight) | _surroundings(table, sight, link)
        return silent_update(table, html, shows_game=sight is not None)


def screen_after_change(table: ChangingTable, link: DisplayLink) -> Update:
    with in_language(link.language):
        sight = _sight(table)
        html = _felt(table, sight)
        if not (table.only_moved and table.running):
            html |= _surroundings(table, sight, link)
        update = silent_update(table, html, shows_game=sight is not None)
        if news := _news_of_the_room(table):
            update["latest"], update["say"] = (news, False), [(news, narration.KEY_MOMENTS)]
        if sight:
            update["hold"] = round(table.pause * 1000)
            _add_moves(update, sight, table.steps, dealt=table.just_dealt)
        return update


def _add_moves(update: Update, sight: Sight, steps: Sequence[Step], *, dealt: bool) -> None:
    update["say"] += spoken(narration.narrate(sight, steps, dealt=dealt))
    update["cues"] = ["deal"] * dealt + narration.cues_of(steps)
    if latest := latest_of(sight, steps):
        update["latest"] = (sentences(latest["says"]), False)
    if sight.view.outcome and steps:
        # The last trick is seen before the result covers it.
        show_first(update, tv.game_fragments(sight))


def _sight(table: LiveTable) -> Sight | None:
    """It speaks as the host does, but gives up the word Bhaabi if anyone in the room has."""
    if table.deal is None or not table.room.allow_spectators:
        return None
    host = table.host.user if table.host else None
    sight = sight_from(table, table.deal, None, host or User())
    objector = next((p.user for p in table.people if avoids_bhaabi(p.user)), None)
    word = loser_word_for(objector, table.deal.game, table.room)
    return replace(sight, manner=sight.manner._replace(loser_word=word))


def _felt(table: LiveTable, sight: Sight | None) -> Fragments:
    if sight and table.running:
        return tv.game_fragments(sight)
    says = tv.what_is_awaited(
        len(table.lineup),
        in_progress=table.running is not None,
        was_stopped=table.stopped is not None,
    )
    return tv.idle_fragments(
        table.room, table.lineup, sight, says, shows_next_deal=table.next_deal_differs
    )


def _surroundings(table: LiveTable, sight: Sight | None, link: DisplayLink) -> Fragments:
    stage = "waiting" if sight is None else "playing" if table.running else "finished"
    seated = {person_of(member) for member in table.lineup}
    tally = sorted(table.tally, key=lambda line: line.person not in seated)
    return tv.surroundings(table.room, tally, stage, link.language)


def _news_of_the_room(table: ChangingTable) -> str:
    public = (notice for notice in table.notices if notice.only_for is None)
    return " ".join(_(notice.wording) % {"name": isolated(notice.name)} for notice in public)
