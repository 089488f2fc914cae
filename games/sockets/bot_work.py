"""What a bot account's socket does in the database, on a thread."""

import re
import uuid
from typing import Any

from django.utils import timezone

from accounts import bots, throttle
from accounts.models import BotAccount
from games.engine import Action
from games.engine.rules import NEWEST_FORMAT
from games.live import remote
from games.live.remote import Message
from games.sockets.base import FLOODING

BAD_REQUEST, BAD_TOKEN = 4400, 4401
CONNECTIONS = throttle.Limit("bot-connections", times=60, seconds=60)
NEW_VERSIONS = throttle.Limit("bot-versions", times=20, seconds=24 * 60 * 60)
LOOK_AGAIN_SECONDS = 3.0
_VERSION = re.compile(r"[0-9][0-9.]{0,11}")
_FORMAT = re.compile(r"[1-9][0-9]?")


class TurnedAwayError(Exception):
    def __init__(self, close_code: int, code: str, reason: str) -> None:
        self.close_code, self.code, self.reason = close_code, code, reason


def _bad_token() -> TurnedAwayError:
    reason = "The token is wrong or revoked, a newer socket has taken over, or you are suspended."
    return TurnedAwayError(BAD_TOKEN, "unauthorised", reason)


def admit(authorization: str, version: str, known_format: str) -> BotAccount:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise TurnedAwayError(BAD_TOKEN, "unauthorised", "Send Authorization: Bearer <token>.")
    with_token = bots.in_good_standing().filter(token_hash=bots.hash_of(token.strip()))
    if (bot := with_token.select_related("user").first()) is None:
        raise _bad_token()
    if not _VERSION.fullmatch(version):
        raise TurnedAwayError(BAD_REQUEST, "malformed", "A version is 1 to 12 digits and dots.")
    if not _FORMAT.fullmatch(known_format):
        raise TurnedAwayError(BAD_REQUEST, "malformed", "A format is a whole number from 1 to 99.")
    try:
        throttle.spend(CONNECTIONS, bot.pk)
        if version != bot.version:
            throttle.spend(NEW_VERSIONS, bot.pk)
    except throttle.ThrottledError as error:
        reason = (
            f"The limit on {error.limit.name} is {error.limit.times} in {error.limit.seconds} s."
        )
        raise TurnedAwayError(FLOODING, "flooding", reason) from error
    bot.version, bot.connection, bot.seen_at = version, uuid.uuid4(), timezone.now()
    bot.format = min(int(known_format), NEWEST_FORMAT)
    bot.save(update_fields=["version", "format", "connection", "seen_at"])
    return bot


def _check_still_welcome(bot: BotAccount) -> None:
    mine = bots.in_good_standing().filter(
        pk=bot.pk, token_hash=bot.token_hash, connection=bot.connection
    )
    if not mine.exists():
        raise _bad_token()
    now = timezone.now()
    if bot.seen_at and (now - bot.seen_at).total_seconds() >= LOOK_AGAIN_SECONDS:
        bot.seen_at = now
        BotAccount.objects.filter(pk=bot.pk, connection=bot.connection).update(seen_at=now)


def new_turns(bot: BotAccount, asked: set[tuple[Any, ...]]) -> tuple[list[Message], float]:
    """The turns to send now, and how long to wait before looking again. Updates `asked`."""
    _check_still_welcome(bot)
    turns = remote.turns_of(bot.pk)
    # A deadline moves after a pause or an outage, in which an answer may have been lost.
    due = {(d.game.pk, d.game.seq, d.game.deadline): d for wait, d in turns if wait <= 0}
    fresh = [remote.turn_message(deal, bot.format) for key, deal in due.items() if key not in asked]
    asked.clear()
    asked.update(due)
    return fresh, min([LOOK_AGAIN_SECONDS, *(wait for wait, _ in turns if wait > 0)])


def move(bot: BotAccount, game: str, seq: int, message: Message) -> str:
    _check_still_welcome(bot)
    if not (game.isascii() and game.isalnum()):
        return "stale"
    action = Action(message["do"]) if message.get("do") in remote.ACTIONS else None
    return remote.submit(bot.pk, game, seq, action, str(message.get("card")))
