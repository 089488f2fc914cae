"""The card that `expert` would play, for someone who is practising against bots."""

from django.utils.translation import gettext as _

from accounts import throttle
from games.bots import thinking
from games.bots.roster import CAN_SEARCH
from games.display.sentences import sentence
from games.engine import Action, Card, view_for
from games.engine.chance import SYSTEM_RANDOM
from games.errors import RefusedError
from games.live import background
from games.live.broadcast import send_aside
from games.live.history import events_of
from games.live.table import Deal, LiveTable, read_table
from games.tableview.messages import message

HINTS = throttle.Limit("hints", times=40, seconds=60)
# Long enough for a helper that was asleep to load the search.
_WAIT_SECONDS = 5


def ask(room_id: int, user_id: int) -> None:
    seq = _practice_turn(read_table(room_id), user_id).game.seq
    try:
        throttle.spend(HINTS, user_id)
    except throttle.ThrottledError as error:
        raise RefusedError(
            _("Slow down: %(times)d hints a minute is the limit.") % HINTS._asdict()
        ) from error
    background.run_task("games.tasks.give_hint", room_id, user_id, seq)


def give(room_id: int, user_id: int, seq: int) -> None:
    table = read_table(room_id)
    try:
        deal = _practice_turn(table, user_id)
    except RefusedError:
        return
    if deal.game.seq != seq:
        return
    view = view_for(deal.state, deal.state.turn, show_counts=deal.game.show_counts)
    expert = thinking.in_time("expert", wait=_WAIT_SECONDS)
    choice = expert(view, events_of(deal.game), SYSTEM_RANDOM)
    asked_at = {"game": deal.game.key, "seq": seq}
    send_aside([table.member(user_id)], lambda member: {"hint": _in_words(choice) | asked_at})


def _in_words(choice: Card | Action) -> dict[str, object]:
    if isinstance(choice, Action):
        return {"card": "", "text": sentence(message("hint.take"))}
    return {"card": choice, "text": sentence(message("hint.card", card=choice))}


def _practice_turn(table: LiveTable, user_id: int) -> Deal:
    if not CAN_SEARCH:
        raise RefusedError(_("The coach cannot run on this site’s computer."))
    member, deal = table.member(user_id), table.running
    if not (deal and table.may_have_hints(member)):
        raise RefusedError(_("Hints are for practice games against the site’s bots."))
    if not view_for(deal.state, deal.seat_of(member)).playable:
        raise RefusedError(_("It is not your turn."))
    return deal
