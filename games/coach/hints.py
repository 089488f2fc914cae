"""Help for someone who is practising against bots: `expert`'s card, and what is known."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import throttle
from games.bots import helper, thinking
from games.bots.roster import CAN_SEARCH
from games.display.knowledge import knowledge_panel
from games.display.reasons import hint_reason
from games.display.sentences import sentence
from games.engine import Action, Card, Event, view_for
from games.engine.chance import SYSTEM_RANDOM
from games.errors import RefusedError
from games.live import background
from games.live.broadcast import send_aside
from games.live.history import events_of
from games.live.table import Deal, LiveTable, read_table
from games.live.updates import sight_for
from games.tableview.messages import message
from games.tableview.sight import Sight

HINTS = throttle.Limit("hints", times=40, seconds=60)
# While the search starts, the worker goes back to the bots' moves.
_AGAIN_SECONDS, _SAYS_SO_AT_TRY = 0.5, 4


def ask(room_id: int, user_id: int) -> None:
    seq = _practice_turn(read_table(room_id), user_id).game.seq
    try:
        throttle.spend(HINTS, user_id)
    except throttle.ThrottledError as error:
        raise RefusedError(
            _("Slow down: %(times)d hints a minute is the limit.") % HINTS._asdict()
        ) from error
    background.run_task("games.tasks.give_hint", room_id, user_id, seq)


def give(room_id: int, user_id: int, seq: int, tries: int = 0) -> None:
    table = read_table(room_id)
    try:
        deal = _practice_turn(table, user_id)
    except RefusedError:
        return
    if deal.game.seq != seq:
        return
    member = table.member(user_id)
    sight, history = sight_for(table, member), events_of(deal.game)
    if not (sight and sight.view.playable):
        return
    asked_at = {"game": deal.game.key, "seq": seq}

    def say(text: StrOrPromise) -> None:
        send_aside([member], lambda member: {"hint": {"card": "", "text": str(text), **asked_at}})

    try:
        choice = thinking.by_search("expert")(sight.view, history, SYSTEM_RANDOM)
    except helper.StartingError:
        if tries == _SAYS_SO_AT_TRY:
            say(gettext_lazy("The coach is getting ready. Your hint will follow."))
        again = ("games.tasks.give_hint", room_id, user_id, seq, tries + 1)
        background.run_task_later(_AGAIN_SECONDS, *again)
    except helper.HelperError:
        say(gettext_lazy("The coach could not work out a hint. Ask again."))
    else:
        send_aside([member], lambda member: {"hint": in_words(sight, history, choice) | asked_at})


def in_words(sight: Sight, history: Sequence[Event], choice: Card | Action) -> dict[str, object]:
    card = "" if isinstance(choice, Action) else choice
    advice = sentence(message("hint.card", card=card) if card else message("hint.take"))
    return {"card": card, "text": f"{advice} {hint_reason(sight, history, choice)}".strip()}


def what_is_known(room_id: int, user_id: int) -> str:
    table = read_table(room_id)
    member, deal = table.member(user_id), table.running
    sight = sight_for(table, member)
    if not (deal and sight and sight.view.is_playing and table.may_have_hints(member)):
        raise RefusedError(_("What is known is shown only while you play against the site’s bots."))
    return knowledge_panel(sight, events_of(deal.game))


def _practice_turn(table: LiveTable, user_id: int) -> Deal:
    if not CAN_SEARCH:
        raise RefusedError(_("The coach cannot run on this site’s computer."))
    member, deal = table.member(user_id), table.running
    if not (deal and table.may_have_hints(member)):
        raise RefusedError(_("Hints are for practice games against the site’s bots."))
    if not view_for(deal.state, deal.seat_of(member)).playable:
        raise RefusedError(_("It is not your turn."))
    return deal
