"""What pages and a big download cost the real web process, beside the floor in the same run."""

import asyncio
import gzip
import os
import statistics
import sys
import tempfile
import time
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import psutil

from tests.benchmarks.load import floor
from tests.support.processes import running_postgres
from tests.support.site import running_site

GAMES = int(os.environ.get("GAMES", 5000))
ROUNDS = int(os.environ.get("ROUNDS", 2))
REQUESTS = 30


def cpu_ms(processes):
    return 1000 * sum(sum(process.cpu_times()[:2]) for process in processes)


class Reader:
    """One browser, which keeps its connection and its cookies."""

    def __init__(self, site, session=""):
        self.link = HTTPConnection("127.0.0.1", site.port)
        self.cookies = {"sessionid": session} if session else {}

    def fetch(self, path):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {"Cookie": cookies, "Accept-Encoding": "gzip", "Accept-Language": "en-GB,en"}
        self.link.request("GET", quote(path, safe="/?="), headers=headers)
        response = self.link.getresponse()
        body = response.read()
        assert response.status == 200, (path, response.status)
        for cookie in response.headers.get_all("Set-Cookie", ()):
            self.cookies.update([cookie.split(";")[0].split("=", 1)])
        return body

    def fetch_often(self, path):
        for _request in range(REQUESTS):
            self.fetch(path)


def _pages(site, people):
    pages = {
        "home, a visitor": (Reader(site), "/"),
        "leaderboard, a visitor": (Reader(site), "/leaderboard/"),
    }
    for who in ("guest", "player"):
        reader, room = Reader(site, people[who]["session"]), people[who]["room"]
        for page, path in {
            "home": "/",
            "room": f"/r/{room}/",
            "leaderboard": "/leaderboard/",
        }.items():
            pages[f"{page}, a {who}"] = (reader, path)
    stranger = Reader(site, people["guest"]["session"])
    for who, games in (("player", 50), ("veteran", GAMES)):
        path = f"/players/{people[who]['name']}/"
        pages[f"own profile, {games} games"] = (Reader(site, people[who]["session"]), path)
        pages[f"another's profile, {games} games"] = (stranger, path)
    return pages


def _cost(site, work, idle=(0, 0)):
    """Milliseconds of the web process's CPU, and of PostgreSQL's, less what they use when idle."""
    web = [psutil.Process(site.processes["web"].popen.pid)]
    database = [p for p in psutil.Process().children(recursive=True) if p.name() == "postgres"]
    before, began = [cpu_ms([process]) for process in (*web, *database)], time.monotonic()
    work()
    took = time.monotonic() - began
    own, *others = (
        cpu_ms([process]) - at_first if process.is_running() else 0
        for process, at_first in zip((*web, *database), before, strict=True)
    )
    return own - idle[0] * took, sum(others) - idle[1] * took


def _idle(site, seconds=3):
    """What each spends in a second on sweeps and beats, which in embedded mode is not little."""
    return [ms / seconds for ms in _cost(site, lambda: time.sleep(seconds))]


def _time_pages(site, people):
    """The floor is measured before each round, as the machine's speed drifts."""
    pages, floors = _pages(site, people), []
    costs = {name: [] for name in pages}
    for reader, path in [*pages.values()] * 3:
        reader.fetch(path)
    for _round in range(ROUNDS):
        floors.append(asyncio.run(floor(site, seconds=4))["web CPU ms a move"])
        idle = _idle(site)
        for name, (reader, path) in pages.items():
            reader.link.close()  # The server may have given up on it meanwhile.
            spent = _cost(site, partial(reader.fetch_often, path), idle)
            costs[name].append([ms / REQUESTS for ms in spent])
    figures = {"floor": {"web ms": (least := statistics.mean(floors))}}
    for name, rounds in costs.items():
        web, database = map(statistics.mean, zip(*rounds, strict=True))
        figures[name] = {"web ms": web, "times the floor": web / least, "PostgreSQL ms": database}
    return figures


def _time_download(site, people):
    reader, bodies = Reader(site, people["veteran"]["session"]), []
    idle, began = _idle(site), time.monotonic()
    web, database = _cost(site, lambda: bodies.append(reader.fetch("/games/all.jsonl")), idle)
    took, content = time.monotonic() - began, gzip.decompress(bodies[0])
    figures = {"games": content.count(b"\n"), "MB": len(content) / 1e6, "seconds": took}
    return {"download": figures | {"web ms": web, "PostgreSQL ms": database}}


def _measure_on(postgres, mode):
    with tempfile.TemporaryDirectory() as folder, running_site(Path(folder), postgres) as site:
        people = site.call("histories.lived_in_site", GAMES)
        site.call("histories.keep_everyone_online")
        site.call("staging.refresh_statistics")
        rows = _time_pages(site, people) | _time_download(site, people)
        assert not site.tracebacks(), site.tracebacks()
    figures = {}
    for name, row in rows.items():
        cells = (f"{k}: {v:.2f}" for k, v in row.items() if postgres or "PostgreSQL" not in k)
        figures[f"{mode}: {name}"] = "; ".join(cells)
        print(f"| {mode:8} | {name:32} | {figures[f'{mode}: {name}']}", file=sys.stderr, flush=True)
    return figures


def measure():
    """`PARTS=full` or `PARTS=embedded` runs one mode. `GAMES` and `ROUNDS` shorten a trial."""
    parts, figures = os.environ.get("PARTS", "full embedded").split(), {}
    if "full" in parts:
        with running_postgres() as postgres:
            figures |= _measure_on(postgres, "full")
    if "embedded" in parts:
        figures |= _measure_on(None, "embedded")
    return figures
