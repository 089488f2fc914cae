"""Tables against `expert` with no pauses, from a cold start and through restarts.

`TABLES`, `SECONDS_EACH` and `MODES="embedded full"` in the environment change its size.
"""

import asyncio
import os
import re
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path

import psutil
import requests

from tests.benchmarks.load import percentile
from tests.support.crowd import Crowd
from tests.support.processes import running_postgres
from tests.support.site import running_site

TABLES = int(os.environ.get("TABLES", 50))
SECONDS = int(os.environ.get("SECONDS_EACH", 12))
TOKEN = "a-token-for-the-benchmark"


def counted(site, name):
    with requests.Session() as http:
        http.trust_env = False
        text = http.get(f"{site.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    return round(float(re.search(rf"^getaway_{name}_total (.+)$", text, re.MULTILINE)[1]))


def searches_of(process):
    children = psutil.Process(process.popen.pid).children(recursive=True)
    return [child for child in children if "games.bots.helper" in child.cmdline()]


async def play(site, crowd):
    """From now until some time after the next search has been made."""
    since, started = site.call("expert_tables.latest_move"), time.monotonic()
    searches, shortened = (counted(site, f"bot_{name}") for name in ("searches", "short_searches"))
    playing = asyncio.create_task(crowd.play(1000, lambda: False))
    while await asyncio.to_thread(counted, site, "bot_searches") == searches:
        assert time.monotonic() - started < 200, "no search was made"
        await asyncio.sleep(0.5)
    figures = {"s to the first search": round(time.monotonic() - started, 1)}
    await asyncio.sleep(SECONDS)
    playing.cancel()
    moves = site.call("expert_tables.bots_moves_after", since)
    figures |= {
        "bots' moves": len(moves),
        "searches": counted(site, "bot_searches") - searches,
        "shortened": counted(site, "bot_short_searches") - shortened,
        "fallbacks": sum(cause == "fallback" for cause, _, _ in moves),
    }
    for name, wanted in (("ranked", True), ("other", False)):
        waits = [seconds for _, is_ranked, seconds in moves if is_ranked is wanted]
        figures[f"median s a move, {name}"] = round(percentile(waits or [0], 0.5), 2)
    return figures


async def run(site):
    crowd, bots = Crowd(), site.processes.get("bots") or site.processes["web"]
    await crowd.seat(site.call("expert_tables.deal", TABLES), [site.port])
    figures = {"a new site": await play(site, crowd)}
    (search,) = searches_of(bots)
    figures["a new site"]["MB in the search process"] = round(search.memory_info().rss / 2**20)
    search.kill()
    figures["the search is killed"] = await play(site, crowd)
    if "bots" in site.processes:
        bots.kill()
        bots.start()
    else:
        site.restart_web()
    figures["its worker is restarted"] = await play(site, crowd)
    await crowd.leave()
    return figures


def measure():
    figures = {}
    for mode in os.environ.get("MODES", "embedded full").split():
        with (
            running_postgres() if mode == "full" else nullcontext() as postgres,
            tempfile.TemporaryDirectory() as folder,
        ):
            variables = {"NUMBA_CACHE_DIR": f"{folder}/compiled", "GETAWAY_METRICS_TOKEN": TOKEN}
            with running_site(Path(folder), postgres, pause_factor=0, **variables) as site:
                figures[mode] = asyncio.run(run(site))
                print(mode, figures[mode], file=sys.stderr, flush=True)
                assert not site.tracebacks(), site.tracebacks()
    return figures
