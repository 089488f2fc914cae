"""What a page may send, and the service that each message calls. See docs/architecture.md."""

import json
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from games.coach import hints
from games.engine import Action, Card, parse_card
from games.errors import RefusedError
from games.live import nudging, overdue, play, standing_in
from games.live.table import ChangingTable
from games.rooms import chat, pauses

MAX_MESSAGE_BYTES = 2048
# Up to this a message is refused in words; beyond it Daphne closes the socket unread.
MAX_FRAME_BYTES = 128 * 1024

# Draws and drops carry an outcome of chance, so only the server makes them.
_MOVES = {action.value: action for action in Action if action not in (Action.DRAW, Action.DROP)}
# These carry nothing but who sent them, and from which room.
_REQUESTS = {
    "cancel_take": play.cancel_take,
    "skip": overdue.skip_to_result,
    "hint": hints.ask,
    "take_back": standing_in.take_back,
    "nudge": nudging.nudge,
    "hand_over": nudging.hand_over,
    "ask_pause": pauses.ask,
    "no_pause": pauses.turn_down,
    "pause": pauses.grant,
    "resume": pauses.end,
}
KINDS = (*_MOVES, *_REQUESTS, "chat")
MOVES = tuple(_MOVES)
_T = TypeVar("_T")


def parse(text: str | None) -> dict[str, Any]:
    if text is None:
        raise RefusedError(_("Messages must be text, not binary."))
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise RefusedError(
            _("That message is too long: the limit is %(limit)d bytes.")
            % {"limit": MAX_MESSAGE_BYTES}
        )
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise RefusedError(_("That message is not a JSON object."))
    return message


def perform(message: dict[str, Any], room_id: int, user_id: int) -> None:
    do = field(message, "do", str)
    if do not in KINDS:
        raise bad_field("do")
    if do in _MOVES:
        cards = (_card(message),) if _MOVES[do] is Action.PLAY else ()
        game_key, seq = field(message, "game", str), field(message, "seq", int)
        play.submit_move(room_id, user_id, game_key, seq, _MOVES[do], cards)
    elif do in _REQUESTS:
        _REQUESTS[do](room_id, user_id)
    else:
        chat.say(room_id, user_id, field(message, "text", str))


def play_card(message: dict[str, Any], user_id: int, table: ChangingTable) -> None:
    game_key, seq = field(message, "game", str), field(message, "seq", int)
    play.take_move(table, user_id, game_key, seq, Action.PLAY, (_card(message),))


def field(message: dict[str, Any], name: str, kind: type[_T]) -> _T:
    value = message.get(name)
    if not isinstance(value, kind) or isinstance(value, bool):
        raise bad_field(name)
    return value


def _card(message: dict[str, Any]) -> Card:
    try:
        return parse_card(message.get("card"))
    except ValueError as error:
        raise bad_field("card") from error


def bad_field(name: str) -> RefusedError:
    return RefusedError(_("That message has a missing or wrong “%(field)s”.") % {"field": name})
