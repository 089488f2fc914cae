"""The socket of a bot account. The protocol is in docs/bots.md."""

import asyncio
import json
import logging
import re
import uuid
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.db import DatabaseError
from django.utils import timezone
from redis import RedisError

from accounts import bots, throttle
from accounts.models import BotAccount
from games.engine import Action
from games.errors import RefusedError
from games.live import remote
from games.live.broadcast import group_of_bot
from games.live.remote import Message
from games.sockets import messages
from games.sockets.base import FLOODING, TRY_AGAIN, SiteConsumer
from games.sockets.threads import in_thread

logger = logging.getLogger(__name__)

API_VERSION = 1
BAD_REQUEST, BAD_TOKEN = 4400, 4401
CONNECTIONS = throttle.Limit("bot-connections", times=60, seconds=60)
NEW_VERSIONS = throttle.Limit("bot-versions", times=20, seconds=24 * 60 * 60)
_LOOK_AGAIN_SECONDS = 3.0
_VERSION = re.compile(r"[0-9][0-9.]{0,11}")
_WHY = {
    "stale": "That game is not waiting for you at that seq. If it is your turn, you will be asked.",
    "illegal": "That was not one of the legal moves, so you forfeit this game.",
}


class _TurnedAwayError(Exception):
    def __init__(self, close_code: int, code: str, reason: str) -> None:
        self.close_code, self.code, self.reason = close_code, code, reason


def _bad_token() -> _TurnedAwayError:
    reason = "The token is wrong or revoked, a newer socket has taken over, or you are suspended."
    return _TurnedAwayError(BAD_TOKEN, "unauthorised", reason)


class BotConsumer(SiteConsumer):
    # A ladder game has no pauses, and a quick bot answers at once.
    most_messages_a_second = 100

    def __init__(self) -> None:
        super().__init__()
        self._bot: BotAccount | None = None
        self._nudged = asyncio.Event()
        self._asking: asyncio.Task[None] | None = None

    def release(self) -> None:
        self._bot = None
        if self._asking and self._asking is not asyncio.current_task():
            self._asking.cancel()

    async def connect(self) -> None:
        scope: Any = self.scope
        authorization = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1")
        version = parse_qs(scope["query_string"][:200].decode("latin-1")).get("version", ["1"])[0]
        await self.accept()
        try:
            self._bot = bot = await in_thread(_admit, authorization, version)
        except _TurnedAwayError as error:
            await self._turn_away(error)
            return
        except DatabaseError:
            await self.close(TRY_AGAIN)
            return
        await self.listen_to(group_of_bot(bot.pk))
        await self._say({"type": "hello", "api": API_VERSION, "name": str(bot), "version": version})
        self._asking = asyncio.create_task(self._keep_asking(bot))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._bot is None:
            return
        try:
            if self.is_flooding():
                limit = f"The limit is {self.most_messages_a_second} messages a second."
                raise _TurnedAwayError(FLOODING, "flooding", limit)
            message = messages.parse(text_data)
            game, seq = messages.field(message, "game", str), messages.field(message, "seq", int)
            if code := await in_thread(_move, self._bot, game, seq, message):
                await self._say(_error(code, _WHY[code]) | {"game": game, "seq": seq})
        except _TurnedAwayError as error:
            await self._turn_away(error)
        except RefusedError as refusal:
            await self._say(_error("malformed", str(refusal)))
        except DatabaseError:
            logger.exception("A bot's move could not be stored")
            await self._say(_error("unavailable", "The server could not save that. Send it again."))

    async def bot_nudge(self, event: Message) -> None:
        if event.get("result") and self._bot:
            await self._say(event["result"])
        self._nudged.set()

    async def _keep_asking(self, bot: BotAccount) -> None:
        """Nudges may be lost, so the database is read every few seconds as well."""
        asked: set[tuple[Any, ...]] = set()
        while True:
            self._nudged.clear()
            turns: list[Message] = []
            seconds = _LOOK_AGAIN_SECONDS
            try:
                turns, seconds = await in_thread(_new_turns, bot, asked)
            except _TurnedAwayError as error:
                await self._turn_away(error)
                return
            except DatabaseError:
                logger.exception("A bot's turns could not be read")
            for turn in turns:
                await self._say(turn)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._nudged.wait()

    async def _turn_away(self, error: _TurnedAwayError) -> None:
        self.release()
        await self._say(_error(error.code, error.reason))
        await self.close(error.close_code)

    async def _say(self, message: Message) -> None:
        await self.send(json.dumps(message, separators=(",", ":")))


def _error(code: str, reason: str) -> Message:
    return {"type": "error", "code": code, "reason": reason}


def _admit(authorization: str, version: str) -> BotAccount:
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise _TurnedAwayError(BAD_TOKEN, "unauthorised", "Send Authorization: Bearer <token>.")
    with_token = bots.in_good_standing().filter(token_hash=bots.hash_of(token.strip()))
    if (bot := with_token.select_related("user").first()) is None:
        raise _bad_token()
    if not _VERSION.fullmatch(version):
        raise _TurnedAwayError(BAD_REQUEST, "malformed", "A version is 1 to 12 digits and dots.")
    try:
        with suppress(RedisError):
            throttle.spend(CONNECTIONS, bot.pk)
            if version != bot.version:
                throttle.spend(NEW_VERSIONS, bot.pk)
    except throttle.ThrottledError as error:
        reason = (
            f"The limit on {error.limit.name} is {error.limit.times} in {error.limit.seconds} s."
        )
        raise _TurnedAwayError(FLOODING, "flooding", reason) from error
    bot.version, bot.connection, bot.seen_at = version, uuid.uuid4(), timezone.now()
    bot.save(update_fields=["version", "connection", "seen_at"])
    return bot


def _check_still_welcome(bot: BotAccount) -> None:
    mine = bots.in_good_standing().filter(
        pk=bot.pk, token_hash=bot.token_hash, connection=bot.connection
    )
    if not mine.exists():
        raise _bad_token()
    now = timezone.now()
    if bot.seen_at and (now - bot.seen_at).total_seconds() >= _LOOK_AGAIN_SECONDS:
        bot.seen_at = now
        BotAccount.objects.filter(pk=bot.pk, connection=bot.connection).update(seen_at=now)


def _new_turns(bot: BotAccount, asked: set[tuple[Any, ...]]) -> tuple[list[Message], float]:
    """The turns to send now, and how long to wait before looking again. Updates `asked`."""
    _check_still_welcome(bot)
    turns = remote.turns_of(bot.pk)
    # A deadline moves after a pause or an outage, in which an answer may have been lost.
    due = {(d.game.pk, d.game.seq, d.game.deadline): d for wait, d in turns if wait <= 0}
    fresh = [remote.turn_message(deal) for key, deal in due.items() if key not in asked]
    asked.clear()
    asked.update(due)
    return fresh, min([_LOOK_AGAIN_SECONDS, *(wait for wait, _ in turns if wait > 0)])


def _move(bot: BotAccount, game: str, seq: int, message: Message) -> str:
    _check_still_welcome(bot)
    if not (game.isascii() and game.isalnum()):
        return "stale"
    action = Action(message["do"]) if message.get("do") in remote.ACTIONS else None
    return remote.submit(bot.pk, game, seq, action, str(message.get("card")))
