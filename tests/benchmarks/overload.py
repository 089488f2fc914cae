"""Three times as many visitors as a web process can serve, while timed games go on at it.

`SECONDS_OVER` is how long the overload lasts, `TABLES` how many play, and `MODES` "full embedded".
"""

import asyncio
import os
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import nullcontext, suppress
from pathlib import Path
from random import Random

import psutil

from tests.benchmarks.load import TimedCrowd, percentile
from tests.support.crowd import Player, until
from tests.support.processes import running_postgres
from tests.support.site import running_site

SECONDS_OVER = int(os.environ.get("SECONDS_OVER", 30))
TABLES = int(os.environ.get("TABLES", 60))
# A table of people moves about every three seconds.
MOVES_A_SECOND = TABLES / 3
TURN_SECONDS = 15
PAGES = ("/", "/", "/", "/leaderboard/", "/events/", "/how-to-play/", "/lobby/")
NEW_GAMES = 0.1
METRICS_TOKEN = "the overload benchmark's"
_CSRF = "a" * 32


async def ask(port, path, session="", *, method="GET", headers=()):
    """The status, or 0 for no answer, and the seconds. A library would take the site's CPU."""
    lines = [f"{method} {path} HTTP/1.1", f"Host: 127.0.0.1:{port}", "Connection: close", *headers]
    lines += ["Accept: text/html", "Accept-Encoding: gzip", "Content-Length: 0"]
    lines += [f"Cookie: sessionid={session}; csrftoken={_CSRF}", f"X-CSRFToken: {_CSRF}"]
    started, status = time.monotonic(), 0
    with suppress(OSError, TimeoutError, IndexError):
        async with asyncio.timeout(30):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                writer.write("\r\n".join([*lines, "", ""]).encode())
                status = int((await reader.read()).split(maxsplit=2)[1])
            finally:
                writer.close()
    return status, time.monotonic() - started


class Visitors:
    def __init__(self, site):
        self.port, self.rng = site.port, Random(0)
        self.sessions = site.call("staging.sessions_of_many", 400)
        # Whoever has a game already is asked about it, and is not dealt another.
        self.newcomers = site.call("staging.sessions_of_many", 300)

    async def visit(self):
        session = self.rng.choice(self.sessions)
        if self.rng.random() >= NEW_GAMES:
            return await ask(self.port, self.rng.choice(PAGES), session)
        # Each comes from an address of their own, as the site limits the new rooms of one.
        address = f"X-Forwarded-For: 10.0.{self.rng.randrange(256)}.{self.rng.randrange(256)}"
        return await ask(self.port, "/play/bots/", session, method="POST", headers=[address])

    async def capacity(self, seconds):
        """Visits a second, from eight visitors who each ask again as soon as they are answered."""
        started, statuses = time.monotonic(), []

        async def again_and_again():
            while time.monotonic() < started + seconds:
                statuses.append((await self.visit())[0])

        await asyncio.gather(*(again_and_again() for _ in range(8)))
        return sum(200 <= status < 400 for status in statuses) / (time.monotonic() - started)


def at_a_rate(rate, seconds, work):
    """Starts each on time, whatever has become of the others."""

    async def later(number):
        await asyncio.sleep(number / rate)
        return await work()

    return asyncio.gather(*map(later, range(int(rate * seconds))))


async def come_back(port, player):
    """As a reload does: the page, and then a new socket."""
    started, crowd = time.monotonic(), TimedCrowd()
    status, _ = await ask(port, f"/r/{player.code}/", player.session)
    again = crowd.add(player.name, player.session, player.code, [port], Player)
    await until(lambda: again.is_seated, "a player's socket", 60)
    await crowd.leave()
    return status, time.monotonic() - started


async def recovery(visitors):
    """Seconds until a page comes within a second and a new game starts, for good."""
    started = last_bad = time.monotonic()
    while time.monotonic() - last_bad < 3 and time.monotonic() - started < 60:
        session = visitors.newcomers.pop()
        page = await ask(visitors.port, "/", session)
        game = await ask(visitors.port, "/play/bots/", session, method="POST")
        if (page[0], game[0]) != (200, 302) or page[1] > 1:
            last_bad = time.monotonic()
        await asyncio.sleep(0.2)
    return round(last_bad - started, 1)


def summary(answers):
    statuses = Counter(status for status, _ in answers)
    return {
        str(status or "no answer"): f"{count}, p95 {_p95_ms(answers, status)} ms"
        for status, count in sorted(statuses.items())
    }


def _p95_ms(answers, status):
    return round(1000 * percentile([took for each, took in answers if each == status], 0.95))


def moves_since(crowd, first):
    delays = crowd.delays[first:]
    quantiles = {"p50": 0.5, "p95": 0.95, "most": 1}
    times = {f"{name} ms": round(1000 * percentile(delays, at)) for name, at in quantiles.items()}
    return {"moves": len(delays), **times}


async def overload(site):
    web, port, rng = psutil.Process(site.processes["web"].popen.pid), site.port, Random(1)
    visitors, crowd, is_over = Visitors(site), TimedCrowd(), False
    await visitors.capacity(2)  # Fills the caches.
    clock = {"turn_seconds": TURN_SECONDS, "reserve_seconds": 0, "on_timeout": "play"}
    await crowd.seat(site.call("staging.open_tables", TABLES, 0, clock), [port])
    playing = asyncio.create_task(crowd.play(MOVES_A_SECOND, lambda: is_over))
    await asyncio.sleep(6)
    codes = [player.code for player in crowd.players]
    while_seating = site.call("staging.timeouts_in", codes)
    figures = {"moves, with no visitors": moves_since(crowd, len(crowd.delays) // 2)}
    figures["capacity, visits a second"] = round(capacity := await visitors.capacity(8), 1)

    first, hall = len(crowd.delays), visitors.sessions[:100]
    figures["a hall of 100"] = summary(await asyncio.gather(*(ask(port, "/", s) for s in hall)))
    figures["moves, beside the hall"] = moves_since(crowd, first)

    async def count_threads():
        return web.num_threads()

    def someone_comes_back():
        return come_back(port, rng.choice([p for p in crowd.players if p.hand]))

    def beside(path, *headers):
        return at_a_rate(1, SECONDS_OVER, lambda: ask(port, path, headers=headers))

    first, threads_before = len(crowd.delays), web.num_threads()
    offered = at_a_rate(3 * capacity, SECONDS_OVER, visitors.visit)
    others = {
        "players who reload": at_a_rate(1, SECONDS_OVER, someone_comes_back),
        "health checks": beside("/health/ready"),
        "metrics": beside("/metrics", f"Authorization: Bearer {METRICS_TOKEN}"),
        "static files": beside("/static/img/icon.svg"),
    }
    threads = at_a_rate(10, SECONDS_OVER, count_threads)
    await asyncio.sleep(SECONDS_OVER)
    figures["moves, at three times capacity"] = moves_since(crowd, first)
    figures["s to recover"] = await recovery(visitors)
    figures["visits"] = summary(await offered)
    figures |= {name: summary(await answers) for name, answers in others.items()}
    figures["threads"] = {"before": threads_before, "most": max(await threads)}
    is_over = True
    await playing
    await asyncio.sleep(1)
    figures["moves lost"] = crowd.moves - len(crowd.delays)
    figures["timed out"] = site.call("staging.timeouts_in", codes) - while_seating
    await crowd.leave()
    return figures


def measure():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, most_files))
    options = {"GETAWAY_METRICS_TOKEN": METRICS_TOKEN, "GETAWAY_PROXIES": 1, "pause_factor": 0}
    figures = {}
    for mode in os.environ.get("MODES", "full embedded").split():
        with (
            running_postgres(durable=True) if mode == "full" else nullcontext() as postgres,
            tempfile.TemporaryDirectory() as folder,
            running_site(Path(folder), postgres, **options) as site,
        ):
            figures[mode] = asyncio.run(overload(site))
            figures[mode]["logs with a traceback"] = len(site.tracebacks())
            print(*site.tracebacks(), mode, figures[mode], file=sys.stderr, flush=True)
    return figures
