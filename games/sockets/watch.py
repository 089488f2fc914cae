"""The loops of a web process. Each serves all of its sockets with a fixed number of queries."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from accounts.players import lapsed_among
from games.live import outages
from games.models import Member, Pulse
from games.sockets.room import OPEN_SOCKETS, Ticket
from games.sockets.threads import in_thread

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
ROLL_CALL_SECONDS = 3


async def run() -> None:
    just_started = True

    async def pulse() -> None:
        nonlocal just_started
        await in_thread(outages.beat, Pulse.Source.WEB, just_started=just_started)
        just_started = False

    await asyncio.gather(_every(PULSE_SECONDS, pulse), _every(ROLL_CALL_SECONDS, _call_roll))


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("A routine check failed, and will be tried again")
        await asyncio.sleep(seconds)


async def _call_roll() -> None:
    tickets = {socket: socket.ticket for socket in OPEN_SOCKETS if socket.ticket}
    if tickets:
        events = await in_thread(_roll_call_events, set(tickets.values()))
        calls = (socket.dispatch(events[ticket]) for socket, ticket in tickets.items())
        await asyncio.gather(*calls)


def _roll_call_events(tickets: set[Ticket]) -> dict[Ticket, dict[str, Any]]:
    member_ids = {ticket.member_id for ticket in tickets}
    outages.mark_seen(Member.objects.filter(pk__in=member_ids))
    lapsed = lapsed_among({ticket.credential for ticket in tickets})
    online = Member.objects.filter(pk__in=member_ids, left_at=None, online=True)
    versions = dict(online.values_list("pk", "room__version"))
    return {
        ticket: {
            "type": "roll.call",
            "lapsed": ticket.credential in lapsed,
            "online": ticket.member_id in versions,
            "version": versions.get(ticket.member_id),
        }
        for ticket in tickets
    }
