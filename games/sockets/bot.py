"""The socket of a bot account. The protocol is in docs/bots.md."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

from django.db import DatabaseError

from accounts.bots import hash_of
from accounts.models import BotAccount
from games.errors import RefusedError
from games.live import capacity
from games.live.broadcast import group_of_bot
from games.live.remote import Message
from games.sockets import bot_work, messages, precedence
from games.sockets.base import FLOODING, TRY_AGAIN, SiteConsumer
from games.sockets.bot_work import TurnedAwayError
from games.sockets.lanes import ARRIVALS, RETRY_SECONDS, SILENT_SECONDS, BusyError, Rank
from games.sockets.threads import in_thread, in_turn

logger = logging.getLogger(__name__)

API_VERSION = 1
_WHY = {
    "stale": "That game is not waiting for you at that seq. If it is your turn, you will be asked.",
    "illegal": "That was not one of the legal moves, so you forfeit this game.",
}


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
        query = parse_qs(scope["query_string"][:200].decode("latin-1"))
        version, known_format = (query.get(name, ["1"])[0] for name in ("version", "format"))
        who = precedence.Bot(hash_of(authorization.partition(" ")[2].strip()))
        rank = await precedence.rank_in(ARRIVALS, who, Rank.OTHER)
        try:
            async with ARRIVALS.place(rank, patience=SILENT_SECONDS):
                await self.accept()
                bot = await in_turn(bot_work.admit, authorization, version, known_format)
        except BusyError:
            await self._refuse_the_handshake()
            return
        except TurnedAwayError as error:
            await self._turn_away(error)
            return
        except DatabaseError:
            await self.close(TRY_AGAIN)
            return
        self._bot = bot
        await self.listen_to(group_of_bot(bot.pk))
        hello = {"type": "hello", "api": API_VERSION, "name": str(bot), "version": version}
        await self._say(hello | ({"format": bot.format} if "format" in query else {}))
        self._asking = asyncio.create_task(self._keep_asking(bot))

    async def _refuse_the_handshake(self) -> None:
        """Unlike a socket that closes, this makes a client library wait before it tries again."""
        headers = [(b"Retry-After", b"%d" % RETRY_SECONDS)]
        await self.base_send(
            {"type": "websocket.http.response.start", "status": 503, "headers": headers}
        )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._bot is None:
            return
        try:
            if self.is_flooding():
                limit = f"The limit is {self.most_messages_a_second} messages a second."
                raise TurnedAwayError(FLOODING, "flooding", limit)
            message = messages.parse(text_data)
            game, seq = messages.field(message, "game", str), messages.field(message, "seq", int)
            with capacity.timing_a_move():
                code = await in_thread(bot_work.move, self._bot, game, seq, message)
            if code:
                await self._say(_error(code, _WHY[code]) | {"game": game, "seq": seq})
        except TurnedAwayError as error:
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
            seconds = bot_work.LOOK_AGAIN_SECONDS
            try:
                turns, seconds = await in_thread(bot_work.new_turns, bot, asked)
            except TurnedAwayError as error:
                await self._turn_away(error)
                return
            except DatabaseError:
                logger.exception("A bot's turns could not be read")
            for turn in turns:
                await self._say(turn)
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._nudged.wait()

    async def _turn_away(self, error: TurnedAwayError) -> None:
        self.release()
        await self._say(_error(error.code, error.reason))
        await self.close(error.close_code)

    async def _say(self, message: Message) -> None:
        await self.send(json.dumps(message, separators=(",", ":")))


def _error(code: str, reason: str) -> Message:
    return {"type": "error", "code": code, "reason": reason}
