"""Records that people bring: reading one from a file, and keeping it as a game."""

from difflib import get_close_matches
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import MAX_NAME_LENGTH, tidy
from games.engine import OPTIONS, Action
from games.engine.flaws import Fault, Flaw
from games.engine.record import InvalidRecordError, Record, record_from_json
from games.engine.referee import decoded, parse_json, split_records, verdict_on
from games.errors import RefusedError
from games.models import Audience, Cause, DailyHand, Game, Player
from games.models.daily import first_open_day
from games.models.game import unnamed
from games.replays.flaws import in_words, quoted
from games.replays.records import CAUSE_KEYS

MAX_BYTES = 500_000
MAX_MOVES = 2000

# What the site ever does for a player, and so all that a record is believed about.
_FORCED = {
    Cause.TIMEOUT: (Action.PLAY, Action.REFUSE, Action.DROP),
    Cause.STAND_IN: (Action.PLAY, Action.REFUSE),
    Cause.FALLBACK: (Action.PLAY,),
    Cause.HURRIED: (Action.PLAY,),
    Cause.LEAVING: (Action.REFUSE, Action.DROP),
}


def read(content: bytes) -> tuple[Record, dict[str, Any]]:
    """The one legal record in a file, and its JSON. A refusal names the move and the cause."""
    if len(content) > MAX_BYTES:
        raise RefusedError(_("The file is over %(limit)d KB.") % {"limit": MAX_BYTES // 1000})
    try:
        data = _json_in(content)
    except InvalidRecordError as error:
        raise _refusal(error.flaw, None) from error
    return legal_record(data), data


def legal_record(data: Any) -> Record:
    try:
        record = record_from_json(data)
    except InvalidRecordError as error:
        raise _refusal(error.flaw, data) from error
    if len(record.moves) > MAX_MOVES:
        raise _refusal(Flaw(Fault.TOO_MANY_MOVES), data)
    # No game ends without a move, so a result with none has lost them.
    if not record.moves and ("moves" not in data or data.get("order")):
        raise _refusal(Flaw(Fault.MOVES), data)
    _check_spelling(data, ["rules"])
    _check_spelling(data.get("rules", {}), list(OPTIONS))
    _check_legal(record, data)
    return record


def _json_in(content: bytes) -> Any:
    """Text around a whole record, such as the message that it came in, is passed over."""
    if (count := sum('"hands"' in text for text in split_records(content))) > 1:
        wording = _("The file holds %(count)d records, one to a line. Upload one of them.")
        raise RefusedError(wording % {"count": count})
    text = decoded(content)
    try:
        return parse_json(text[text.find("{") : text.rfind("}") + 1])
    except InvalidRecordError:
        # This names the line and column as they are in the file.
        return parse_json(text)


def _refusal(flaw: Flaw, data: object) -> RefusedError:
    return RefusedError(in_words(flaw, _name(data, flaw.seat), most_moves=MAX_MOVES))


def _check_spelling(data: dict[str, Any], optional_keys: list[str]) -> None:
    """Passing over a damaged key would show the game under other rules than its own."""
    absent = [key for key in optional_keys if key not in data]
    for key in data:
        if meant := get_close_matches(key.lower(), absent, n=1, cutoff=0.8):
            wording = _("The record is damaged: it has “%(text)s” where “%(key)s” belongs.")
            raise RefusedError(wording % {"text": quoted(key), "key": meant[0]})


def _check_legal(record: Record, data: dict[str, Any]) -> None:
    verdict = verdict_on(record)
    if verdict["status"] != "illegal":
        return
    number = verdict["move"]
    seat = record.moves[number - 1].seat
    if not 0 <= seat < len(record.setup.hands):
        raise _refusal(Flaw(Fault.MOVER, move=number), data)
    wording = _("Move %(move)d is against the rules. %(name)s would have been told: “%(reason)s”")
    raise RefusedError(
        wording % {"move": number, "name": _name(data, seat), "reason": _(verdict["reason"])}
    )


@transaction.atomic
def store(record: Record, data: dict[str, Any], uploader: User) -> Game:
    """Its seats belong to no account, so it touches nobody's history or rating."""
    _check_is_no_daily_deal(record)
    seats = len(record.setup.hands)
    dealer = data.get("dealer")
    game = Game.create_from(
        record,
        _causes(record, data),
        uploader=uploader,
        audience=Audience.LINK,
        dealer=dealer if type(dealer) is int and 0 <= dealer < seats else None,
        show_counts=True,
        finished_at=timezone.now(),
    )
    Player.objects.bulk_create(
        Player(
            game=game, seat=seat, name=_label(data, "players", seat), bot=_label(data, "bots", seat)
        )
        for seat in range(seats)
    )
    return game


def _check_is_no_daily_deal(record: Record) -> None:
    """An upload is open to anyone who has its link."""
    dealt = set(map(frozenset, record.setup.hands))
    for hand in DailyHand.objects.filter(day__gte=first_open_day()):
        if dealt == set(map(frozenset, record_from_json(hand.setup).setup.hands)):
            raise RefusedError(_("This is a daily hand. You can upload it once its day is over."))


def _causes(record: Record, data: dict[str, Any]) -> dict[int, Cause]:
    actions = {number: move.action for number, move in enumerate(record.moves, start=1)}
    return {
        number: cause
        for key, cause in CAUSE_KEYS.items()
        for number in _listed(data, key)
        if type(number) is int and actions.get(number) in _FORCED[cause]
    }


def _name(data: object, seat: int) -> str:
    return _label(data, "players", seat) or unnamed(seat)


def _label(data: object, key: str, seat: int) -> str:
    labels = _listed(data, key)
    label = labels[seat] if seat < len(labels) else None
    return tidy(label)[:MAX_NAME_LENGTH] if isinstance(label, str) else ""


def _listed(data: object, key: str) -> list[object]:
    """These keys are optional, so anything unexpected in them is passed over."""
    value = data.get(key) if isinstance(data, dict) else None
    return value if isinstance(value, list) else []
