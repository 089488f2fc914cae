"""A large online event, with each entrant's browser scripted. docs/figures.md has the method.

PLAYERS, ROUNDS, CARDS and WEBS in the environment change its size.
"""

import asyncio
import gc
import os
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from zlib import crc32

import psutil
import uvloop

from tests.benchmarks.load import TimedCrowd, percentile
from tests.support.crowd import until
from tests.support.entrants import Entrant
from tests.support.processes import free_port, running_postgres
from tests.support.site import running_site

PLAYERS, ROUNDS, CARDS, WEBS = (
    int(os.environ.get(name, usual))
    for name, usual in {"PLAYERS": 1000, "ROUNDS": 3, "CARDS": 13, "WEBS": 2}.items()
)
BREAK_SECONDS = 5
# Entrants come to the event's page at this rate, before it starts.
PAGES_A_SECOND = 50


class Night(TimedCrowd):
    def __init__(self, ports=()):
        super().__init__()
        self._ports = ports
        self.rng, self.requests, self.failures = Random(0), Counter(), []
        self.listening, self.seated_at, self.dealt_at = set(), {}, {}
        self.finished = 0

    def port_of_room(self, path, otherwise):
        """As the site's nginx does, it sends a room's sockets to one process."""
        return self._ports[crc32(path.encode()) % len(self._ports)] if self._ports else otherwise

    def on_version(self, entrant, version):
        self.listening.add(entrant)

    def on_update(self, entrant):
        super().on_update(entrant)
        self.seated_at.setdefault((entrant.path, entrant.name), time.time())
        if entrant.game:
            self.dealt_at.setdefault(entrant.game, time.time())

    async def until(self, condition, what):
        await until(lambda: self.failures or condition(), what, 240)
        assert not self.failures, self.failures[:3]

    async def tell_of_progress(self):
        while True:
            await asyncio.sleep(10)
            counts = {"seated": len(self.seated_at), "moves": self.moves, **self.requests}
            print(time.strftime("%X"), counts, file=sys.stderr, flush=True)

    def thinking_seconds(self):
        """As tables finish the rest play faster, which keeps up the rate of moves."""
        return self.rng.uniform(1, 5) * max(0.1, 1 - self.finished / PLAYERS)

    async def after_a_game(self, event_url):
        """Half stay at the table. The rest go back, and half of those open the standings."""
        self.finished += 1
        await asyncio.sleep(self.rng.uniform(2, 20))
        return self.rng.choice([None, None, event_url, f"{event_url}standings/"])


def _cpu_seconds(site):
    named = {process.popen.pid: name for name, process in site.processes.items()}
    spent = Counter({"script": time.process_time()})
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            name = named.get(process.pid) or named.get(process.ppid()) or process.name()
            spent[name.split()[0]] += sum(process.cpu_times()[:2])
    return spent


async def _play_round(site, night, event_id):
    async def ask(function):
        return await asyncio.to_thread(site.call, f"staging.{function}", event_id)

    def note(figures):
        print(figures, file=sys.stderr, flush=True)
        return figures

    seated, dealt, timed = len(night.seated_at), len(night.dealt_at), len(night.delays)
    before, released_at = _cpu_seconds(site), time.time()
    await ask("release_round")
    await night.until(lambda: len(night.seated_at) >= seated + PLAYERS, "everyone's arrival")
    spent = _cpu_seconds(site) - before
    arrivals = [at - released_at for at in list(night.seated_at.values())[seated:]]
    figures = note(
        {
            "s until the first is at their table": round(min(arrivals), 1),
            "s until half are": round(statistics.median(arrivals), 1),
            "s until all are": round(max(arrivals), 1),
            "CPU s meanwhile": {name: round(s, 1) for name, s in spent.most_common(7)},
        }
    )
    night.finished = 0
    while await ask("is_round_in_play"):
        assert not night.failures, night.failures[:3]
        await asyncio.sleep(1)
    return figures | note(
        {
            "s until all are dealt": round(max([*night.dealt_at.values()][dealt:]) - released_at),
            "s until it has finished": round(time.time() - released_at),
            "moves' p95 ms": round(1000 * percentile(night.delays[timed:], 0.95)),
        }
    )


async def _play(site, ports):
    settings = {"round_count": ROUNDS, "turn_seconds": 30}
    event_id, url, sessions = site.call("staging.plan_event", PLAYERS, settings)
    site.call("staging.refresh_statistics")
    night, browsers, figures = Night(ports), [], {}
    browsers.append(asyncio.create_task(night.tell_of_progress()))
    for number, (name, session) in enumerate(sessions.items()):
        entrant = Entrant(night, name, session, ports[number % len(ports)])
        browsers.append(asyncio.create_task(entrant.run(url)))
        await asyncio.sleep(1 / PAGES_A_SECOND)
    await night.until(lambda: len(night.listening) == PLAYERS, "everyone's page")
    gc.freeze()  # This script's own pauses would count against the site.
    gc.set_threshold(50_000)
    for number in range(1, ROUNDS + 1):
        await asyncio.sleep(BREAK_SECONDS if number > 1 else 0)
        figures[f"round {number}"] = await _play_round(site, night, event_id)
    for browser in browsers:
        browser.cancel()
    await asyncio.gather(*browsers, return_exceptions=True)
    return figures | {
        "moves": night.moves,
        "p50 ms": round(1000 * statistics.median(night.delays)),
        "p95 ms": round(1000 * percentile(night.delays, 0.95)),
        "lost": night.moves - len(night.delays),
        "refused": len(night.refusals),
        "requests": dict(night.requests),
        **site.call("staging.misfortunes_in", event_id),
    }


def measure():
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (10_000, most_files))
    variables = {"DJANGO_SETTINGS_MODULE": "tests.support.short_deals", "CARDS": CARDS}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres(durable=True) as postgres,
        running_site(Path(folder), postgres, None, **variables) as site,
    ):
        # As in production, dealing holds up no bot and no draw.
        site.processes["bots"].kill()
        workers = [site.start_worker("bots"), site.start_worker("chores")]
        ports = [site.port, *(free_port() for _ in range(WEBS - 1))]
        for port in ports[1:]:
            site.serve(f"web {port}", port)
        for worker in workers:
            worker.wait_for_output("ready.")
        figures = uvloop.run(_play(site, ports))
        figures["tracebacks"] = site.tracebacks()
    return {"players": PLAYERS, "web processes": WEBS} | figures
