"""One open room page."""

import asyncio
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qs

from channels.consumer import get_handler_name
from django.conf import settings
from django.db import OperationalError
from django.utils.translation import gettext as _
from prometheus_client import Histogram

from accounts import disk, throttle
from accounts.players import has_lapsed
from accounts.sessions.cookies import session_key_in
from games.display import cover
from games.display.fragments import in_language
from games.errors import RefusedError
from games.live import capacity
from games.live.broadcast import group_of
from games.live.passing import Hand
from games.live.returning import Position
from games.live.updates import Update
from games.sockets import cards, messages, passes, precedence
from games.sockets.base import FLOODING, TRY_AGAIN
from games.sockets.following import NOT_WELCOME, TableConsumer
from games.sockets.holding import Holding
from games.sockets.lanes import ARRIVALS, Rank
from games.sockets.passes import MESSAGES_OF_A_PERSON, RoomPass
from games.sockets.threads import StuckRoomError, at_door, at_table, in_thread, in_turn, owing_at

logger = logging.getLogger(__name__)

# The page reconnects on this code, with the cookie that it has by then.
SIGN_IN_CHANGED = 4401
# With no receipt in a second, a page takes its line to be dead, and would add to the load.
_SLOW_SECONDS = 0.5
_STILL_SLOW_SECONDS = 4
MAX_MESSAGES_A_SECOND = 30
_POSITION = re.compile(r"([a-z0-9]{0,12})\.([0-9]{1,9})")

_MESSAGE_SECONDS = Histogram("getaway_message_seconds", "Time to act on a message from a room page")
OPEN_SOCKETS: set["RoomConsumer"] = set()


class RoomConsumer(TableConsumer):
    most_messages_a_second = MAX_MESSAGES_A_SECOND

    def __init__(self) -> None:
        super().__init__()
        self.room_pass: RoomPass | None = None
        self._shown: Position | None = None
        self._holding = Holding()
        self._hands: dict[str, Hand] = {}

    @property
    def is_admitted(self) -> bool:
        return self.room_pass is not None

    def release(self) -> None:
        self.room_pass = None
        OPEN_SOCKETS.discard(self)

    async def _rank(self) -> Rank:
        scope: Any = self.scope
        who = precedence.Person(
            session_key_in(scope["cookies"]), scope["url_route"]["kwargs"]["code"]
        )
        return await precedence.rank_in(ARRIVALS, who, Rank.UNDER_WAY)

    def _that_the_disk_is_full(self) -> str:
        with in_language(self.room_pass.language if self.room_pass else settings.LANGUAGE_CODE):
            return disk.nothing_can_be_saved()

    async def _arrive(self) -> None:
        scope: Any = self.scope
        session_key = session_key_in(scope["cookies"])
        code = scope["url_route"]["kwargs"]["code"]
        room_pass = await in_turn(passes.admit, session_key, code, scope["cookies"])
        query = parse_qs(scope["query_string"][:100].decode("latin-1"))
        # A page that was drawn for someone else is not given this person's table.
        people = [".".join(map(str, room_pass.member_ids))] if room_pass else None
        if room_pass is None or query.get("as", people) != people:
            await self.close(NOT_WELCOME)
            return
        self.room_pass = room_pass
        await self.listen_to(group_of(room_pass.room_id))
        self._shown = _position_in(query.get("shown"))
        await self._resend_table(seen=_position_in(query.get("seen")))
        if self.room_pass:
            OPEN_SOCKETS.add(self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room_pass is None:
            return
        with in_language(self.room_pass.language):
            await self._act_on(self.room_pass, text_data)

    async def _act_on(self, room_pass: RoomPass, text: str | None) -> None:
        try:
            if self.is_flooding():
                raise throttle.ThrottledError(MESSAGES_OF_A_PERSON)
            message = messages.parse(text)
            if message.get("do") in (*messages.MOVES, "cover"):
                self._holding.cover()
            with _MESSAGE_SECONDS.time(), self._asking_for_patience(), capacity.timing_a_move():
                is_signed_in = await perform(room_pass, message)
            if not is_signed_in:
                await self._refuse(_("You have been signed out."))
                await self._end(SIGN_IN_CHANGED)
                return
            if message["do"] == "uncover":
                self._holding.uncover(room_pass.actor_of(message).member_id)
                await self._resend_table(with_chat=False)
            if receipt := _receipt_for(message):
                await self._send_json(receipt)
        except RefusedError as refusal:
            await self._refuse(str(refusal))
        except throttle.ThrottledError:
            await self._refuse(_("Too many messages at once. Reconnecting…"))
            await self._end(FLOODING)
        except StuckRoomError:
            await self._refuse(
                _("This table is held up, so that was not done. Its clock is stopped. Try again.")
            )
        except OperationalError as error:
            logger.exception("The database was lost during a message")
            if disk.explains(error):
                await self._refuse(disk.nothing_can_be_saved())
            else:
                # It may have been stored. The page sends it again, and the receipt will tell.
                await self._end(TRY_AGAIN)
        except Exception:
            # Without an answer the page would send it for ever, and nothing after it.
            logger.exception("A message could not be stored")
            await self._refuse(_("The server could not save that. Please try again."))

    @contextmanager
    def _asking_for_patience(self) -> Iterator[None]:
        self._say_wait_in(_SLOW_SECONDS)
        try:
            yield
        finally:
            self._wait_timer.cancel()

    def _say_wait_in(self, seconds: float) -> None:
        self._wait_timer = asyncio.get_running_loop().call_later(seconds, self._say_wait)

    def _say_wait(self) -> None:
        self._saying_wait = asyncio.create_task(self._send_json({"wait": True}))
        self._say_wait_in(_STILL_SLOW_SECONDS)

    async def room_post(self, event: dict[str, Any]) -> None:
        if self.room_pass:
            for message in self._holding.events_in(event["to"], self.room_pass):
                await getattr(self, get_handler_name(message))(message)

    async def room_covered(self, event: dict[str, Any]) -> None:
        self._hands = event["hands"]
        await self.room_update(event)

    async def room_aside(self, event: dict[str, Any]) -> None:
        await self._send_json(event["content"])

    async def chat_released(self, event: dict[str, Any]) -> None:
        if self.room_pass:
            await self._send_json({"chat_history": await in_turn(passes.read_chat, self.room_pass)})

    async def room_departed(self, event: dict[str, Any]) -> None:
        await self._end(NOT_WELCOME)

    async def sign_in_changed(self, event: dict[str, Any]) -> None:
        lapsed = await in_thread(has_lapsed, self.room_pass.credential) if self.room_pass else False
        if lapsed:
            await self._end(SIGN_IN_CHANGED)

    async def answer_roll_call(self, *, lapsed: bool, version: int | None) -> None:
        """From `watch`, every few seconds. A member who is not marked online has no `version`."""
        await (self._end(SIGN_IN_CHANGED) if lapsed else self.keep_up_with(version))

    async def _resend_table(self, seen: Position | None = None, *, with_chat: bool = True) -> None:
        if self.room_pass is None:
            return
        try:
            arrival = await at_door(
                self.room_pass.room_id, passes.arrive, self.room_pass, self._shown, seen
            )
        except RefusedError:
            await self._end(NOT_WELCOME)
            return
        self._hands = arrival.hands
        await self._send_update(arrival.update)
        if with_chat:
            await self._send_json({"chat_history": arrival.history})

    async def _send_update(self, update: Update) -> None:
        self._shown = Position(update["game"], update["seq"])
        if self.room_pass and self.room_pass.sharer:
            update = self._holding.dress(update, self._hands)
            # The page covers a hand by itself, so what it shows of these is not known here.
            self._fragment_hashes |= dict.fromkeys(cover.PARTS, 0)
        await super()._send_update(update)

    async def _refuse(self, reason: str) -> None:
        await self._send_json({"refused": reason})


async def perform(room_pass: RoomPass, message: dict[str, Any]) -> bool:
    """False if their sign-in has lapsed."""
    with owing_at(room_pass.room_id):
        if await cards.is_stored_at_once(room_pass, message):
            return True
        return await at_table(room_pass.room_id, passes.perform, room_pass, message)


def _receipt_for(message: dict[str, Any]) -> dict[str, Any]:
    receipt = {"got": message["id"]} if "id" in message else {}
    return receipt | ({"chat_sent": message["text"]} if message["do"] == "chat" else {})


def _position_in(values: list[str] | None) -> Position | None:
    match = _POSITION.fullmatch(values[0]) if values else None
    return Position(match[1], int(match[2])) if match else None
