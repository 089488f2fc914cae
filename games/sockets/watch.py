"""The loops of a web process. Each serves all of its sockets with a fixed number of queries."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.caches import probe_redis
from accounts.players import Credential, lapsed_among
from accounts.queries import built_once
from games.live import capacity, counts, outages
from games.models import Member, Pulse
from games.sockets import echo, lanes, newsdesk, screen, switchboard
from games.sockets.passes import RoomPass
from games.sockets.room import OPEN_SOCKETS, RoomConsumer
from games.sockets.threads import beside_sockets, caught_up_to

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.5
ROLL_CALL_SECONDS = 3
_SOCKETS_AT_ONCE = 400
_BEATS_AT_ONCE = 50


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
        echo.listen(),
        _every(capacity.TICK_SECONDS, echo.sound),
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
        lapsed, versions = await beside_sockets(_read_roll, list(passes.values()))
        for number, (socket, room_pass) in enumerate(passes.items(), 1):
            credential, _room_id, member_id, _language, sharer = room_pass
            is_online = sharer is None or sharer.member_id in versions
            version = versions.get(member_id) if is_online else None
            await socket.answer_roll_call(lapsed=credential in lapsed, version=version)
            if number % _BEATS_AT_ONCE == 0:
                await asyncio.sleep(0)


def _read_roll(passes: Collection[RoomPass]) -> tuple[set[Credential], dict[int, int]]:
    """Marks them as here. Returns who is signed out, and the room's version for those online."""
    member_ids = {each for room_pass in passes for each in room_pass.member_ids}
    # Someone at a second table is in its room too.
    outages.mark_here([*member_ids, *_stood_for(member_ids)])
    lapsed = lapsed_among([room_pass.credential for room_pass in passes])
    return lapsed, dict(_versions_for_those_online(member_ids))


@built_once
def _stood_for(member_ids: Collection[int]) -> QuerySet[Member, int]:
    doubles = Member.objects.filter(pk__in=member_ids).exclude(stands_for=None)
    return doubles.order_by().values_list("stands_for", flat=True)


@built_once
def _versions_for_those_online(member_ids: Collection[int]) -> QuerySet[Member, Any]:
    online = Member.objects.filter(pk__in=member_ids, left_at=None, online=True).order_by()
    return online.exclude(stands_for__online=False).values_list("pk", "room__version")
