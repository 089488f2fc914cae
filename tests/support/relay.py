"""A phone's line: a relay on loopback between a page and a site, which can be made to fail."""

import asyncio
import re
import threading
import time
from contextlib import contextmanager, suppress

UP, DOWN = "up", "down"
_REQUEST = re.compile(rb"(GET|POST) (\S+) HTTP/1\.1\r\n")
_PACKET = 1400


class _Connection:
    def __init__(self, writer):
        self.writers, self.dead_ways = [writer], set()

    def reset(self):
        for writer in self.writers:
            writer.transport.abort()


class Relay:
    """Give it to `open_page` in place of the site. `requests` lists each "GET /path" sent."""

    def __init__(self, site):
        self.site, self.requests, self.bytes_down = site, [], 0
        self._connections, self._held = set(), {}
        self._latency, self._bytes_a_second, self._free_at = 0, None, {UP: 0, DOWN: 0}
        self._is_refusing, self._flowing = False, asyncio.Event()
        self._flowing.set()

    def stall(self):
        """Nothing passes, on old connections or new, and nothing is lost."""
        self._do(self._flowing.clear)

    def drop(self):
        """Every connection is reset, and so is each new one."""
        self._is_refusing = True
        self._do(lambda: [connection.reset() for connection in self._connections])

    def go_half_open(self, *ways):
        """Open connections swallow all that is sent, for good, and never close. New ones work."""
        self._do(lambda: [each.dead_ways.update(ways or (UP, DOWN)) for each in self._connections])

    def delay(self, round_trip_seconds, *, bits_a_second=None):
        self._latency = round_trip_seconds / 2
        self._bytes_a_second = bits_a_second and bits_a_second / 8

    def hold(self, pattern, seconds):
        """Requests whose "GET /path" matches reach the site this late."""
        self._held[pattern] = seconds

    def restore(self):
        self._is_refusing, self._held = False, {}
        self.delay(0)
        self._do(self._flowing.set)

    def _do(self, change):
        async def on_the_loop():
            change()

        asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result()

    async def _serve(self, started):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        started.set()
        await self._stopping.wait()
        server.close()

    async def _carry(self, from_page, to_page):
        self._connections.add(connection := _Connection(to_page))
        # TCP's own handshake takes one round trip before the first byte leaves.
        usable_at = time.monotonic() + 2 * self._latency
        try:
            with suppress(OSError, asyncio.CancelledError):
                if self._is_refusing:
                    return
                from_site, to_site = await asyncio.open_connection("127.0.0.1", self.site.port)
                connection.writers.append(to_site)
                await asyncio.gather(
                    self._pump(connection, UP, from_page, to_site, usable_at),
                    self._pump(connection, DOWN, from_site, to_page, usable_at),
                )
        finally:
            self._connections.discard(connection)
            connection.reset()

    async def _pump(self, connection, way, reader, writer, usable_at):
        in_flight = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while data := await reader.read(_PACKET if self._bytes_a_second else 65536):
                    sent_at = max(time.monotonic(), usable_at) + self._held_for(way, data)
                    await self._take_a_turn_on_the_line(way, len(data))
                    in_flight.put_nowait((max(sent_at, time.monotonic()) + self._latency, data))
            in_flight.put_nowait((time.monotonic() + self._latency, b""))

        async def give():
            while True:
                due_at, data = await in_flight.get()
                await asyncio.sleep(due_at - time.monotonic())
                await self._flowing.wait()
                if way not in connection.dead_ways and not writer.is_closing():
                    self.bytes_down += len(data) * (way == DOWN)
                    writer.write(data) if data else writer.close()
                if not data:
                    return

        await asyncio.gather(take(), give())

    def _held_for(self, way, data):
        if way == DOWN or not (request := _REQUEST.match(data)):
            return 0
        self.requests.append(line := b" ".join(request.groups()).decode())
        return max((s for pattern, s in self._held.items() if re.search(pattern, line)), default=0)

    async def _take_a_turn_on_the_line(self, way, size):
        if self._bytes_a_second:
            now = time.monotonic()
            self._free_at[way] = max(now, self._free_at[way]) + size / self._bytes_a_second
            await asyncio.sleep(self._free_at[way] - now)


@contextmanager
def running_relay(site):
    relay, started = Relay(site), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(relay._serve(started)), daemon=True)
    thread.start()
    started.wait()
    try:
        yield relay
    finally:
        relay._loop.call_soon_threadsafe(relay._stopping.set)
        thread.join()
