"""People whose line fails three times in every game. Some are real pages, and the rest scripts."""

import asyncio
import json
import re
from collections import Counter
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.relay import DOWN, UP

# Early ones, which every game has.
_FAILING_TURNS = (1, 3, 5)
_PLAYABLE = re.compile(r'data-playable="([^"]*)"')


class Phone:
    """Taps a card whenever it has one. A subclass is the page that it taps on."""

    def __init__(self, name, session, code, line, rng, longest_drop):
        self.name, self.session, self.code, self.line = name, session, code, line
        self.rng, self.longest_drop = rng, longest_drop
        self.taps, self.remarks, self.drops = [], [], Counter()
        self._turns, self._outage = Counter(), None

    async def play(self):
        while True:
            game, seq, playable = await self.next_turn()
            if self._outage:
                await self._outage
            self._turns[game] += 1
            fails = self._turns[game] in _FAILING_TURNS
            is_before = self.rng.random() < 0.7
            if fails and is_before:
                self._fail()
                self.remarks.append(remark := f"{self.name} {len(self.remarks)}")
                await self.say(remark)
            self.taps.append((game, seq, self.name, card := self.rng.choice(playable)))
            await self.tap(game, seq, card)
            if fails and not is_before:
                self._fail()

    def _fail(self):
        line = self.line
        kind = self.rng.choice(("stall", "reset", "silence", "one way"))
        self.drops[kind] += 1
        if kind in ("silence", "one way"):
            line.go_half_open(*[self.rng.choice((UP, DOWN))] * (kind == "one way"))
        if kind == "one way":
            line.hold("GET", 3600)
        else:
            line.drop() if kind == "reset" else line.stall()
        seconds = self.rng.uniform(1, self.longest_drop)
        self._outage = asyncio.create_task(self._mend_after(seconds))

    async def _mend_after(self, seconds):
        await asyncio.sleep(seconds)
        self.line.restore()


class ScriptedPhone(Phone):
    """Does as `room/outbox.js` and `link.js` do."""

    async def run(self):
        self._waiting, self._numbers, self._socket = [], count(1), None
        self._table, self._answered, self._changed = ("", 0, []), None, asyncio.Event()
        await asyncio.gather(self._keep_connected(), self.play())

    async def next_turn(self):
        while not self._table[2] or self._table[:2] == self._answered or self._waiting:
            self._changed.clear()
            await self._changed.wait()
        return self._table

    async def tap(self, game, seq, card):
        self._answered = (game, seq)
        await self._send({"do": "play", "card": card, "game": game, "seq": seq})

    async def say(self, text):
        await self._send({"do": "chat", "text": text})

    async def _send(self, message):
        self._waiting.append(message | {"id": f"script-{next(self._numbers)}"})
        if len(self._waiting) == 1:
            await self._transmit()

    async def _transmit(self):
        if self._waiting and self._socket:
            self._patience.reschedule(asyncio.get_running_loop().time() + 1)
            with suppress(WebSocketException):
                await self._socket.send(json.dumps(self._waiting[0]))

    async def _keep_connected(self):
        options = {"proxy": None, "ping_interval": None, "open_timeout": 2, "origin": self.line.url}
        options["additional_headers"] = {"Cookie": f"sessionid={self.session}"}
        address = f"ws://127.0.0.1:{self.line.port}/ws/r/{self.code}/"
        while True:
            with suppress(OSError, TimeoutError, WebSocketException):
                socket = await connect(address, **options)
                try:
                    async with asyncio.timeout(8) as self._patience:
                        async for text in socket:
                            await self._read(socket, json.loads(text))
                finally:
                    self._socket = None
                    socket.transport.abort()
            await asyncio.sleep(0.3)

    async def _read(self, socket, message):
        is_answer = bool(message.keys() & {"got", "refused"})
        if is_answer or not self._waiting or "wait" in message:
            self._patience.reschedule(asyncio.get_running_loop().time() + 8)
        if "version" in message:
            why = message.get("html", {}).get("why")
            playable = _PLAYABLE.search(why)[1].split() if why else self._table[2]
            self._table = (message.get("game", ""), message.get("seq", 0), playable)
        if is_answer:
            self._waiting.pop(0)
        if is_answer or (self._socket is None and "version" in message):
            self._socket = socket
            await self._transmit()
        self._changed.set()


_NEXT_TURN = """async () => {
  const { shown } = getawayModules["js/room/updates.js"];
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    const cards = [...document.querySelectorAll("#hand button:not([aria-disabled])")];
    if (!cards.length || document.querySelector("[data-js-sent]")) continue;
    return [shown.game, shown.seq, cards.map(({ id }) => id.slice(1))];
  }
}"""
_SAY = """(text) => {
  const box = document.getElementById("chat-text");
  box.value = text;
  box.form.requestSubmit();
}"""


class RealPhone(Phone):
    async def open(self, browser):
        self.page = await browser.new_page(reduced_motion="reduce")
        cookie = {"name": "sessionid", "value": self.session, "url": self.line.url}
        await self.page.context.add_cookies([cookie])
        await self.page.goto(f"{self.line.url}/r/{self.code}/")

    async def run(self):
        await self.play()

    async def next_turn(self):
        return await self.page.evaluate(_NEXT_TURN)

    async def tap(self, game, seq, card):
        await self.page.evaluate("(id) => document.getElementById(id).click()", f"c{card}")

    async def say(self, text):
        await self.page.evaluate(_SAY, text)
