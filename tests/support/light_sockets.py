"""Tables of four on WebSockets that cost so little that 10,000 leave the cores to the server.

A message is searched, and never parsed. The site and the echo are spoken to in just the same way.
"""

import asyncio
import re
import time
from collections import deque
from functools import partial
from random import Random

_SEQ = re.compile(rb'"seq": ?(\d+)')
_GAME = re.compile(rb'"game": ?"(\w+)"')
_PLAYABLE = re.compile(rb'data-playable=\\"([^\\]*)')
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_HANDSHAKE = (
    "GET /ws/r/{code}/ HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg==\r\nCookie: sessionid={session}\r\n\r\n"
)


class Seat(asyncio.Protocol):
    def __init__(self, table, handshake):
        self.table, self._handshake = table, handshake
        self._unread, self._is_open, self._sent = b"", False, 0
        self.seated = asyncio.get_running_loop().create_future()
        self.game, self.seq, self.playable = "none", 0, []

    def connection_made(self, transport):
        self.transport = transport
        transport.write(self._handshake)

    def connection_lost(self, error):
        if self.seated.done():
            self.table.hall.mishaps.append("a socket closed")
        else:
            self.seated.set_result(False)

    def data_received(self, data):
        data = self._unread + data
        if not self._is_open:
            _headers, ended, rest = data.partition(b"\r\n\r\n")
            self._is_open, data = bool(ended), rest if ended else data
        while self._is_open and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            self._read(data[0] & 15, data[start:end])
            data = data[end:]
        self._unread = data

    def _read(self, kind, text):
        if kind == _PING:
            self._write(_PONG, text)
        elif kind == _CLOSE:
            self.transport.abort()
        elif text.startswith(b'{"refused"'):
            self.table.hall.mishaps.append(text.decode())
        elif text.startswith((b'{"version"', b'{"do"')):
            if game := _GAME.search(text):
                self.game = game[1].decode()
            self.seq = int(seq[1]) if (seq := _SEQ.search(text)) else 0
            if playable := _PLAYABLE.search(text):
                self.playable = playable[1].decode().split()
            if not self.seated.done():
                self.seated.set_result(True)
            self.table.look()

    def play(self, card, seq):
        """With an `id`, as a page's move has, so the site also sends a receipt."""
        self._sent += 1
        about = f'"game":"{self.game}","seq":{seq},"id":"load-{self._sent}"'
        self._write(_TEXT, f'{{"do":"play","card":"{card}",{about}}}'.encode())

    def _write(self, kind, text):
        # Each is under 126 bytes, and a mask of zeros leaves it as it is.
        self.transport.write(bytes([0x80 | kind, 0x80 | len(text), 0, 0, 0, 0]) + text)


class Table:
    """It moves again only when all four seats have the move before."""

    def __init__(self, hall):
        self.hall, self.seats, self.has_moved = hall, [], False
        self._awaited, self._due_at, self._is_queued = 0, None, False

    def look(self):
        if len(self.seats) < 4:
            return
        if self._due_at is not None:
            if any(seat.seq < self._awaited for seat in self.seats):
                return
            self.hall.delays.append(time.perf_counter() - self._due_at)
            self._due_at = None
        if not self._is_queued and len({(s.game, s.seq) for s in self.seats}) == 1 and self.mover():
            self._is_queued = True
            self.hall.ready.append(self)

    def mover(self):
        return next((seat for seat in self.seats if seat.playable), None)

    def move(self, due_at):
        seat, self._is_queued, self.has_moved = self.mover(), False, True
        self._awaited, self._due_at = seat.seq + 1, due_at
        self._send(seat)

    def _send(self, seat):
        seat.play(self.hall.rng.choice(seat.playable), seat.seq)


class EchoTable(Table):
    """The echo numbers nothing, so a move carries the number that it is to come back with."""

    def mover(self):
        return self.seats[self.seats[0].seq % 4]

    def _send(self, seat):
        seat.play("QH", seat.seq + 1)


class Hall:
    def __init__(self, port, kind):
        self._port, self._kind = port, kind
        self.tables, self.ready, self.delays, self.mishaps = [], deque(), [], []
        self.rng = Random(0)

    async def seat(self, sessions_by_room):
        waiting = iter(sessions_by_room.items())

        async def usher():
            for code, sessions in waiting:
                self.tables.append(table := self._kind(self))
                table.seats = [await self._connect(table, code, each) for each in sessions]
                table.look()

        await asyncio.gather(*(usher() for _ in range(6)))

    async def _connect(self, table, code, session):
        host, loop = f"127.0.0.1:{self._port}", asyncio.get_running_loop()
        make = partial(
            Seat, table, _HANDSHAKE.format(code=code, host=host, session=session).encode()
        )
        async with asyncio.timeout(90):
            while True:
                _transport, seat = await loop.create_connection(make, "127.0.0.1", self._port)
                if await seat.seated:
                    return seat
                await asyncio.sleep(1)

    def leave(self):
        for table in self.tables:
            for seat in table.seats:
                seat.transport.abort()
