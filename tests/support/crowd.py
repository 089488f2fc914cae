"""Many signed-in players on real sockets, behaving as the room page does."""

import asyncio
import json
import re
import time
from contextlib import suppress
from itertools import cycle
from random import Random

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_PLAYABLE = re.compile(r'data-playable="([^"]*)"')
_CARD = re.compile(r'<button id="c(..)"')


class Player:
    """Reconnects to the next of its `ports` whenever its socket fails or falls silent."""

    opening_seconds = 10

    def __init__(self, crowd, name, session, code, ports):
        self.crowd, self.name, self.session, self.code = crowd, name, session, code
        self.ports, self.socket = cycle(ports), None
        self.game, self.seq, self.playable, self.hand = "", 0, [], []
        self.is_seated = self.is_waiting = self.is_asked = False
        self.connections = 0

    async def run(self):
        while True:
            origin, code = f"127.0.0.1:{next(self.ports)}", self.code
            options = {
                "proxy": None,
                "ping_interval": None,
                "compression": None,
                "open_timeout": self.opening_seconds,
                "close_timeout": 1,
            }
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(
                    f"ws://{origin}/ws/r/{code}/",
                    origin=f"http://{origin}",
                    additional_headers={"Cookie": f"sessionid={self.session}"},
                    **options,
                ) as self.socket:
                    self.connections += 1
                    while code == self.code:
                        async with asyncio.timeout(8):
                            self.read(json.loads(await self.socket.recv()))
            self.is_seated, self.playable = False, []
            await asyncio.sleep(0.2)

    def read(self, message):
        if "refused" in message:
            self.crowd.refusals.append(message["refused"])
        if "version" in message:
            self.is_seated = True
            self.game, self.seq = message.get("game", ""), message.get("seq", 0)
            html = message.get("html", {})
            if "why" in html:
                self.playable = _PLAYABLE.search(html["why"])[1].split()
            if "question" in html:
                self.is_asked = 'data-do="refuse"' in html["question"]
            if "hand" in html:
                self.hand = _CARD.findall(html["hand"])
            self.crowd.on_update(self)
        if (
            (self.playable or self.is_asked)
            and not self.is_waiting
            and message.keys() & {"version", "refused", "beat"}
        ):
            self.is_waiting = True
            self.crowd.to_move.put_nowait(self)

    async def move(self, rng):
        self.is_waiting = False
        if not ((self.playable or self.is_asked) and self.is_seated):
            return False
        move = {"do": "refuse", "game": self.game, "seq": self.seq}
        if self.playable:
            move |= {"do": "play", "card": rng.choice(self.playable)}
        self.crowd.on_move(self)
        with suppress(WebSocketException):
            await self.socket.send(json.dumps(move))
        return True

    def go_to(self, code):
        if code != self.code:
            self.code = code
            self.cut_off()

    def cut_off(self):
        if self.socket:
            self.socket.transport.abort()


class Crowd:
    """Whoever has waited longest moves next, at a set rate over all the tables."""

    def __init__(self):
        self.players, self.refusals, self.to_move = [], [], asyncio.Queue()
        self._tasks, self._rng = [], Random(0)

    def on_update(self, player):
        pass

    def on_move(self, player):
        pass

    def add(self, name, session, code, ports, kind=Player):
        self.players.append(player := kind(self, name, session, code, ports))
        self._tasks.append(asyncio.create_task(player.run()))
        return player

    async def seat(self, people, ports, kind=Player):
        """Neighbours start on different ports. They arrive a hundred at a time."""
        for number, person in enumerate(people):
            first = number % len(ports)
            self.add(*person, ports[first:] + ports[:first], kind)
            if number % 100 == 99 or number == len(people) - 1:
                await until(lambda: all(player.is_seated for player in self.players), "seats")

    async def play(self, rate, is_done):
        due_at = time.monotonic()
        while not is_done():
            with suppress(TimeoutError):
                player = await asyncio.wait_for(self.to_move.get(), 0.2)
                if await player.move(self._rng):
                    due_at = max(due_at, time.monotonic() - 0.05) + 1 / rate
                    await asyncio.sleep(due_at - time.monotonic())

    async def leave(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def until(condition, what, seconds=120):
    give_up_at = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        await asyncio.sleep(0.05)
