"""The loops of a web process. Each serves all of its sockets with a fixed number of queries."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from django.utils import timezone

from accounts.caches import probe_redis
from accounts.players import lapsed_among
from games.live import capacity, counts, outages
from games.models import Member, Pulse
from games.sockets import lanes, newsdesk, screen, switchboard
from games.sockets.passes import RoomPass
from games.sockets.room import OPEN_SOCKETS, RoomConsumer
from games.sockets.threads import beside_sockets, caught_up_to

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
ROLL_CALL_SECONDS = 3
_SOCKETS_AT_ONCE = 200


async def run() -> None:
    just_started = True

    async def pulse() -> None:
        nonlocal just_started
        # Whoever waits here to get back to their table could not have moved meanwhile.
        up_to = min(caught_up_to(), timezone.now() - lanes.longest_wait_of_a_player())
        await beside_sockets(
            outages.beat, Pulse.Source.WEB, just_started=just_started, caught_up_to=up_to
        )
        just_started = False

    await asyncio.gather(
        _every(0, switchboard.pass_on_messages),
        _every(ROLL_CALL_SECONDS, switchboard.tidy),
        _every(PULSE_SECONDS, pulse),
        _every(capacity.TICK_SECONDS, capacity.tick),
        _every(PULSE_SECONDS, _tell_if_full),
        _every(0, _call_roll),
        _every(ROLL_CALL_SECONDS, screen.call_roll),
        newsdesk.open_up(),
        _every(newsdesk.REST_SECONDS, newsdesk.tell_what_is_new),
        _every(newsdesk.BEAT_SECONDS, newsdesk.beat),
        _every(ROLL_CALL_SECONDS, lambda: asyncio.to_thread(probe_redis)),
        _every(ROLL_CALL_SECONDS, lambda: asyncio.to_thread(counts.add_what_was_shed)),
    )


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await work()
        except Exception:
            logger.exception("A routine check failed, and will be tried again")
        await asyncio.sleep(seconds)


async def _tell_if_full() -> None:
    if capacity.is_full():
        await asyncio.to_thread(capacity.tell_the_other_processes)


async def _call_roll() -> None:
    """A few sockets at a time, spread over the period, so that no move waits behind them all."""
    sockets, started = list(OPEN_SOCKETS), time.monotonic()
    for first in range(0, len(sockets) or 1, _SOCKETS_AT_ONCE):
        try:
            await _call(sockets[first : first + _SOCKETS_AT_ONCE])
        finally:
            done = min(1, (first + _SOCKETS_AT_ONCE) / max(1, len(sockets)))
            await asyncio.sleep(started + done * ROLL_CALL_SECONDS - time.monotonic())


async def _call(sockets: list[RoomConsumer]) -> None:
    if passes := {socket: socket.room_pass for socket in sockets if socket.room_pass}:
        events = await beside_sockets(_roll_call_events, set(passes.values()))
        for socket, room_pass in passes.items():
            await socket.answer_roll_call(**events[room_pass])


def _roll_call_events(passes: set[RoomPass]) -> dict[RoomPass, dict[str, Any]]:
    member_ids = {each for room_pass in passes for each in room_pass.member_ids}
    # Someone at a second table is in its room too.
    in_the_room = Member.objects.filter(pk__in=member_ids).exclude(stands_for=None)
    outages.mark_here([*member_ids, *in_the_room.values_list("stands_for", flat=True)])
    lapsed = lapsed_among({room_pass.credential for room_pass in passes})
    online = Member.objects.filter(pk__in=member_ids, left_at=None, online=True)
    online = online.exclude(stands_for__online=False)
    versions = dict(online.values_list("pk", "room__version"))
    return {
        room_pass: {
            "lapsed": room_pass.credential in lapsed,
            "version": versions[room_pass.member_id]
            if all(each in versions for each in room_pass.member_ids)
            else None,
        }
        for room_pass in passes
    }
