"""Reads a finished game as a device saved it, and believes only what the referee can check."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.preferences import LoserWord
from games.bots import POLICIES
from games.engine.cards import PACK
from games.engine.record import InvalidRecordError, Record
from games.engine.referee import parse_json
from games.errors import RefusedError
from games.replays import uploads

VERSION = 1
MAX_BYTES = 200_000
OLDEST = timedelta(days=365)
LONGEST = timedelta(days=30)
# Where the device's player sits.
SEAT = 0
LEVELS = (*POLICIES, "strong")


class UnfitError(RefusedError):
    """Sending it again would be no use."""

    status = 422


class Played(NamedTuple):
    record: Record
    level: str
    # As `Game` names them.
    fields: dict[str, object]


def parsed(text: str) -> dict[str, Any]:
    """Far enough to have its `id`, which is all that a second copy needs."""
    if len(text.encode()) > MAX_BYTES:
        raise UnfitError(_("The game is over %(limit)d KB.") % {"limit": MAX_BYTES // 1000})
    row = None
    with suppress(InvalidRecordError):
        row = parse_json(text)
    if not isinstance(row, dict):
        raise damaged("game")
    if not (isinstance(row.get("id"), str) and re.fullmatch("[0-9a-f]{32}", row["id"])):
        raise damaged("id")
    return row


def read(row: dict[str, Any]) -> Played:
    for key, allowed in (("version", (VERSION,)), ("seat", (SEAT,)), ("level", LEVELS)):
        if row.get(key) not in allowed:
            raise damaged(key)
    record, is_lesson = _refereed(row.get("record")), bool(row.get("lesson"))
    sizes = [len(hand) for hand in record.setup.hands]
    if not is_lesson and sum(sizes) != len(PACK):
        raise damaged("hands")
    if not record.last_state().outcome:
        raise UnfitError(_("The record stops before the end of the game."))
    now, dealer, word = timezone.now(), row.get("dealer"), row.get("loser_word")
    ended = _time(row.get("finished_at"), now - OLDEST, now)
    fields = {
        "is_practice": is_lesson,
        "dealer": dealer if type(dealer) is int and 0 <= dealer < len(sizes) else None,
        "is_anticlockwise": row.get("is_anticlockwise") is True,
        "loser_word": word if word in LoserWord.values else LoserWord.BHAABI,
        "started_at": _time(row.get("started_at"), ended - LONGEST, ended),
        "finished_at": ended,
    }
    return Played(record, row["level"], fields)


def damaged(key: str) -> UnfitError:
    return UnfitError(_("The site cannot read its “%(key)s”.") % {"key": key})


def _refereed(data: object) -> Record:
    try:
        return uploads.legal_record(data)
    except RefusedError as refusal:
        raise UnfitError(str(refusal)) from refusal


def _time(text: object, earliest: datetime, latest: datetime) -> datetime:
    """A phone's clock may be years out, which is no reason to lose a game."""
    with suppress(TypeError, ValueError):
        if isinstance(text, str) and earliest <= (time := datetime.fromisoformat(text)) <= latest:
            return time
    return latest
