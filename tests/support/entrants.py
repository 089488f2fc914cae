"""An entrant's browser, scripted: the requests that static/js/news and the room's page make.

`tests/browser/test_news.py` checks them against Chromium's. Static files are taken to be cached.
"""

import asyncio
import gzip
import json
import re
import time
from contextlib import suppress
from html import unescape
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_STATES = re.compile(r'<script id="personal-states"[^>]*>(.*?)</script>')
_FIRST_UPDATE = re.compile(r'<script id="first-update"[^>]*>(.*?)</script>')
_LIVE = re.compile(r'data-subject="([^"]+)" data-version="([^"]+)"')
_MEMBER = re.compile(r'data-member="([^"]+)"')
_PLAYABLE = re.compile(r'data-playable="([^"]*)"')
_WAY_BACK = re.compile(r'id="to-event"[^>]*href="([^"]+)"')
# Those of link.js, fetching.js, following.js and personal.js, in seconds.
_SILENCE, _PATIENCE, _HANDSHAKES = 8, 3, (2, 2, 4, 2, 2, 8)
_REST, _SETTLED, _READING, _CROWD, _BACK_OFF, _LONGEST_DEAL = 0.3, 6, 1.5, 2, 9, 120


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str


class Entrant:
    """`night` has the dice, the counters and the hooks, and says what the person does."""

    def __init__(self, night, name, session, port):
        self.night, self.rng, self.name = night, night.rng, name
        self.port, self.cookie = port, f"sessionid={session}"
        self.path, self.been_to, self.crowd_until = "", set(), 0
        self._idle, self._tasks, self._next_page = [], set(), asyncio.Queue()

    async def run(self, path):
        try:
            while True:
                page = await self._load(path)
                self._unload()
                self.path = path
                (self._open_room if path.startswith("/r/") else self._open_event)(page.text)
                path = await self._next_page.get()
        except Exception as error:
            self.night.failures.append(repr(error))
        finally:
            self._unload()
            for _reader, writer in self._idle:
                writer.close()

    def _start(self, work):
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._note_end)
        return task

    def _note_end(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self.night.failures.append(repr(task.exception()))

    def _unload(self):
        for task in list(self._tasks):
            task.cancel()
        self._is_going = self._is_leaving = False

    async def _get(self, kind, path, headers=(), method="GET"):
        self.night.requests[kind] += 1
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{self.port}",
            f"Cookie: {self.cookie}",
        ]
        request = "\r\n".join([*lines, "Accept-Encoding: gzip", *headers, "", ""]).encode()
        while True:
            was_idle = bool(self._idle)
            reader, writer = connection = (
                self._idle.pop()
                if was_idle
                else await asyncio.open_connection("127.0.0.1", self.port)
            )
            try:
                writer.write(request)
                answer = await _answer_from(reader, has_body=method == "GET")
            except BaseException as error:
                writer.close()
                if was_idle and isinstance(error, OSError | EOFError):
                    continue
                raise
            self._idle.append(connection)
            if answer.status >= 400:
                self.night.requests[f"{kind}: {answer.status}"] += 1
            return answer

    async def _load(self, path):
        """The page that says the site is busy loads again by itself."""
        kind = "room page" if path.startswith("/r/") else "event page"
        navigating = ("Accept: text/html", "Sec-Fetch-Mode: navigate")
        while (answer := await self._get(kind, path, navigating)).status == 503:
            while answer.status == 503:
                await self._wait_as_asked(answer)
                answer = await self._get("knock", path, ["X-Knock: 1"], "HEAD")
        assert answer.status == 200, (path, answer.status)
        return answer

    async def _wait_as_asked(self, answer):
        await asyncio.sleep(int(answer.headers.get("retry-after", 1)) * (1 + self.rng.random()))

    async def _fetch(self, kind, path, headers=()):
        """As `tryToFetch`, until it is answered."""
        for failures in range(1000):
            while self._is_going and kind == "live part":
                await asyncio.sleep(_REST)
            answer = None
            with suppress(OSError, EOFError, TimeoutError):
                async with asyncio.timeout(min(_PATIENCE * 2**failures, 20)):
                    answer = await self._get(kind, path, headers)
            if answer and answer.status < 500:
                return answer
            if answer and "retry-after" in answer.headers:
                await self._wait_as_asked(answer)
                continue
            if not (answer or failures) and await self._is_a_probe_unanswered():
                await asyncio.gather(*(self._is_a_probe_unanswered() for _ in range(4)))
            await asyncio.sleep(min(0.5 * 2**failures, 5) * (0.5 + self.rng.random()))
        raise AssertionError(f"{path} was never answered")

    async def _is_a_probe_unanswered(self):
        try:
            await asyncio.wait_for(self._get("probe", "/version"), _PATIENCE)
        except (OSError, EOFError) as error:
            return isinstance(error, TimeoutError)
        return False

    async def _link(self, kind, address, on_open, on_message):
        """As `openLink`."""
        port = self.night.port_of_room(self.path, self.port) if kind == "room socket" else self.port
        origin, failures = f"127.0.0.1:{port}", 0
        while True:
            self.night.requests[kind] += 1
            with suppress(OSError, TimeoutError, WebSocketException):
                async with connect(
                    f"ws://{origin}{address()}",
                    origin=f"http://{origin}",
                    additional_headers={"Cookie": self.cookie},
                    open_timeout=_HANDSHAKES[failures % len(_HANDSHAKES)],
                    proxy=None,
                    ping_interval=None,
                    compression=None,
                    close_timeout=1,
                ) as socket:
                    await on_open(socket)
                    while True:
                        async with asyncio.timeout(_SILENCE):
                            message = json.loads(await socket.recv())
                        if asked := message.get("retry_after"):
                            asked = max(asked, min(asked * (failures + 1), _BACK_OFF))
                            await asyncio.sleep(asked * (1 + self.rng.random()))
                            break
                        if "wait" not in message:
                            failures = 0
                            await on_message(socket, message)
            await asyncio.sleep(min(0.2 * 2**failures, 2) * (0.5 + self.rng.random() / 2))
            failures += 1

    async def _listen(self, page, listeners, after=0):
        listeners = {"calls": self._hear_calls, **listeners}
        hear = json.dumps({"hear": sorted(listeners)})
        self._going = None
        self._hear_calls(json.loads(_STATES.search(page)[1])["calls"], 0)

        async def on_message(socket, message):
            if "beat" in message:
                await socket.send(hear)
            elif listener := listeners[message["subject"]]:
                listener(message["state"], message["within"] / 1000)

        dealt_by = time.monotonic() + _LONGEST_DEAL
        await asyncio.sleep(after)
        while after and (self.game or time.monotonic() < dealt_by) and not self._leaving:
            await asyncio.sleep(_READING)
        await self._link(
            "personal socket", lambda: "/ws/me/?language=en", lambda s: s.send(hear), on_message
        )

    def _hear_calls(self, state, within):
        urls = {call["url"] for call in state["calls"]} - self.been_to - {self.path}
        if self._going:
            self._going.cancel()
        if urls and within > _CROWD:
            self.crowd_until = time.monotonic() + within * (3 + 3 * self.rng.random())
        if urls:
            self._going = self._start(self._go(urls.pop(), _READING + self.rng.random() * within))

    async def _go(self, path, after):
        await asyncio.sleep(after)
        self._is_going = True
        await self._fetch("version", "/version")
        if not self._is_leaving:  # A link that was followed is left to load.
            self.been_to.add(path)
            self._leave_for(path)

    def _leave_for(self, path):
        if not self._is_leaving:
            self._is_leaving = True
            self._next_page.put_nowait(path)

    def _open_event(self, page):
        subject, self._version = _LIVE.search(page).groups()
        self._heard, self._is_due, self._is_waiting = self._version, asyncio.Event(), False
        self._second_look = None
        listeners = {subject: self._hear_version, "notices": None, "bell": None}
        self._start(self._listen(page, listeners))
        self._start(self._follow())

    def _hear_version(self, version, within):
        self._heard = version
        self.night.on_version(self, version)
        if version != self._version and not self._is_waiting:
            self._is_waiting = True
            self._start(self._refresh_after(self.rng.random() * within, lambda: True))
        if self._second_look:
            self._second_look.cancel()
        self._second_look = self._start(
            self._refresh_after(within + _SETTLED, lambda: float(version) > float(self._version))
        )

    async def _refresh_after(self, seconds, is_needed):
        await asyncio.sleep(seconds)
        if is_needed():
            self._is_waiting = False
            self._is_due.set()

    async def _follow(self):
        while await self._is_due.wait():
            self._is_due.clear()
            headers = ("HX-Request: true", f"X-Version: {self._version}")
            answer = await self._fetch("live part", self.path, headers)
            if answer.status == 200:
                self._version = _LIVE.search(answer.text)[2]
            await asyncio.sleep(_REST)

    def _open_room(self, page):
        self.been_to.add(self.path)
        first, member = json.loads(_FIRST_UPDATE.search(page)[1]), _MEMBER.search(page)[1]
        self.game, self.seq, self.playable = first["game"], first["seq"], []
        self._thinking = self._leaving = None

        def address():
            return f"/ws{self.path}?as={member}&shown={self.game}.{self.seq}&seen="

        self._start(self._link("room socket", address, lambda s: asyncio.sleep(0), self._hear_room))
        if "js/news/personal" in page:
            self._start(self._listen(page, {}, max(0, self.crowd_until - time.monotonic())))

    async def _hear_room(self, socket, message):
        self._socket = socket
        if "refused" in message:
            self.night.refusals.append(message["refused"])
        if "version" in message:
            self.game, self.seq = message.get("game", ""), message.get("seq", 0)
            html = message.get("html", {})
            if "why" in html:
                self.playable = _PLAYABLE.search(html["why"])[1].split()
            self.night.on_update(self)
            if (way_back := _WAY_BACK.search(html.get("between", ""))) and not self._leaving:
                self._leaving = self._start(self._go_back(unescape(way_back[1])))
        is_idle = self._thinking is None or self._thinking.done()
        if self.playable and is_idle and message.keys() & {"version", "refused", "beat"}:
            self._thinking = self._start(self._move())

    async def _move(self):
        await asyncio.sleep(self.night.thinking_seconds())
        if self.playable:
            card = self.rng.choice(self.playable)
            self.night.on_move(self)
            with suppress(WebSocketException):
                move = {"do": "play", "card": card, "game": self.game, "seq": self.seq}
                await self._socket.send(json.dumps(move))

    async def _go_back(self, event_url):
        if path := await self.night.after_a_game(event_url):
            self._leave_for(path)


async def _answer_from(reader, *, has_body):
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    if not has_body:
        return Answer(int(status.split()[1]), headers, "")
    body = await reader.readexactly(int(headers.get("content-length", 0)))
    while "transfer-encoding" in headers:
        size = int(await reader.readline(), 16)
        body += (await reader.readexactly(size + 2))[:-2]
        if not size:
            break
    if headers.get("content-encoding") == "gzip":
        body = gzip.decompress(body)
    return Answer(int(status.split()[1]), headers, body.decode())
