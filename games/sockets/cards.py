"""Cards that come while others are being stored go together, so each costs a busy process less."""

import asyncio
from typing import Any

from games.live import at_once
from games.live.table import ChangingTable
from games.sockets import messages, receipts
from games.sockets.passes import RoomPass
from games.sockets.threads import with_cards

# The first of them waits for the last to be made.
_MOST_AT_ONCE = 16

_waiting: list[tuple[at_once.Card, asyncio.Future[bool]]] = []
_storing: set[asyncio.Task[None]] = set()


async def is_stored_at_once(room_pass: RoomPass, message: dict[str, Any]) -> bool:
    """If not, nothing has been done, and `passes.perform` will do it or say why not."""
    room_id = room_pass.room_id
    if not (message.get("do") == "play" and at_once.is_worth_trying(room_id)):
        return False

    def play(table: ChangingTable) -> None:
        receipts.stamp_of(message)  # It refuses a wrong one.
        messages.play_card(message, room_pass.actor_of(message).user_id, table)

    answer: asyncio.Future[bool] = asyncio.Future()
    _waiting.append((at_once.Card(room_id, room_pass.credential, play), answer))
    if not _storing:
        _storing.add(asyncio.create_task(_store_all()))
    return await asyncio.shield(answer)


async def _store_all() -> None:
    try:
        while _waiting:
            cards, answers = zip(*_waiting[:_MOST_AT_ONCE], strict=True)
            del _waiting[:_MOST_AT_ONCE]
            try:
                results = await with_cards(at_once.store, cards)
            except Exception as error:
                for answer in answers:
                    answer.set_exception(error)
            else:
                for answer, is_stored in zip(answers, results, strict=True):
                    answer.set_result(is_stored)
    finally:
        _storing.clear()
