"""The most moves a second that one web process carries, beside the same for the bare echo.

A rate holds if 95% of its moves reach all four seats within 150 ms of when they were due to be
sent, and none is lost. `SOCKETS="400 2000"` and `TRIAL_SECONDS=2` make a shorter run.
"""

import asyncio
import math
import os
import resource
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

import uvloop

from tests.benchmarks.load import Meter, database_seconds, percentile
from tests.support.light_sockets import EchoTable, Hall, Table
from tests.support.processes import free_port, running_postgres
from tests.support.site import running_site

SOCKETS = [int(each) for each in os.environ.get("SOCKETS", "2000 10000").split()]
TRIAL_SECONDS = float(os.environ.get("TRIAL_SECONDS", 5))
IN_TIME, SHARE = 0.150, 0.95
LOST_AFTER_SECONDS = 10
# The search ends when a rate that holds is this close to one that does not.
WITHIN = 1.1
FEWEST_A_SECOND = 10
# Someone whose socket has not opened in 12 s is marked offline, so few tables are opened at a time.
TABLES_AT_ONCE = 80


async def trial(hall, server, rate):
    """Moves fall due evenly, however the server is doing. It stops once too many are late."""
    planned, sent, checked, late = math.ceil(rate * TRIAL_SECONDS), 0, 0, 0
    hall.delays.clear()
    meter, own_cpu, started = Meter(server), time.process_time(), time.perf_counter()
    while sent < planned and late <= planned * (1 - SHARE):
        now = time.perf_counter()
        if now - started > TRIAL_SECONDS + LOST_AFTER_SECONDS:
            break
        while hall.ready and sent < planned and started + sent / rate <= now:
            hall.ready.popleft().move(started + sent / rate)
            sent += 1
        late += sum(delay > IN_TIME for delay in hall.delays[checked:])
        checked = len(hall.delays)
        await asyncio.sleep(max(0.001, started + sent / rate - time.perf_counter()))
    ended = time.perf_counter()
    while len(hall.delays) < sent and time.perf_counter() < ended + LOST_AFTER_SECONDS:
        await asyncio.sleep(0.02)
    p95, lost = percentile(hall.delays or [math.inf], SHARE), sent - len(hall.delays)
    figures = {
        "moves a second": round(rate),
        "p95 ms": round(1000 * p95, 0),
        "lost": lost,
        "server's CPU, % of a core": round(meter.cpu_ms() / (time.perf_counter() - started) / 10),
        "generator's CPU ms a move": round(1000 * (time.process_time() - own_cpu) / sent, 2),
    }
    print(f"  {figures} {hall.mishaps[:1] or ''}", file=sys.stderr, flush=True)
    return sent == planned and p95 <= IN_TIME and not lost and not hall.mishaps, figures


async def search(hall, server, rate, before_a_trial):
    best, holds_at, fails_at = {"moves a second": 0}, 0, math.inf
    while fails_at > max(holds_at * WITHIN, FEWEST_A_SECOND) and not hall.mishaps:
        await before_a_trial()
        holds, figures = await trial(hall, server, rate)
        if holds:
            best, holds_at = figures, rate
        else:
            fails_at = rate
        is_between = holds_at and fails_at < math.inf
        rate = math.sqrt(holds_at * fails_at) if is_between else rate * (1.6 if holds else 0.6)
    return best | {"fails at": round(min(fails_at, rate * WITHIN)), "mishaps": len(hall.mishaps)}


async def warm_up(hall):
    """A table's first move in a process reads it whole, which a real game does once."""
    hall.delays.clear()
    tables = [table for table in hall.ready if not table.has_moved]
    hall.ready = deque(table for table in hall.ready if table.has_moved)
    async with asyncio.timeout(120):
        for sent, table in enumerate(tables):
            while sent - len(hall.delays) > 4:
                await asyncio.sleep(0.002)
            table.move(time.perf_counter())
        while len(hall.delays) < len(tables):
            await asyncio.sleep(0.01)


async def at_rest(server):
    meter, database, started = Meter(server), database_seconds(), time.monotonic()
    await asyncio.sleep(TRIAL_SECONDS)
    took = time.monotonic() - started
    return {
        "idle server, % of a core": round(meter.cpu_ms() / took / 10),
        "idle PostgreSQL, % of a core": round(100 * (database_seconds() - database) / took),
    }


async def capacities(hall, server, rate, open_tables, before_a_trial):
    figures = {}
    for sockets in SOCKETS:
        wanted, started = sockets // 4 - len(hall.tables), time.monotonic()
        batches = [min(TABLES_AT_ONCE, wanted - n) for n in range(0, wanted, TABLES_AT_ONCE)]
        tables = {}
        for count in [*batches, 0]:
            tables, _ = await asyncio.gather(open_tables(count), hall.seat(tables))
        await warm_up(hall)
        print(f"{sockets} sockets in {time.monotonic() - started:.0f} s", file=sys.stderr)
        resting = await at_rest(server)
        figures[sockets] = await search(hall, server, rate, before_a_trial) | resting
        rate = max(0.7 * figures[sockets]["moves a second"], FEWEST_A_SECOND)
    hall.leave()
    return figures


async def of_the_site(site):
    async def open_tables(count):
        if not count or count < len(hall.tables) < 3 * count:
            await asyncio.to_thread(site.call, "staging.refresh_statistics")
        return await asyncio.to_thread(site.call, "many_tables.open_tables", count) if count else {}

    async def deal_again():
        await asyncio.to_thread(site.call, "many_tables.deal_again")

    hall = Hall(site.port, Table)
    return await capacities(hall, site.processes["web"], 200, open_tables, deal_again)


async def of_the_echo(site):
    async def open_tables(count):
        return {f"T{hall.rng.getrandbits(64)}": ["none"] * 4 for _ in range(count)}

    server = site.launch("floor", "-m", "tests.benchmarks.floor", port := free_port())
    server.wait_for_output("ready")
    hall = Hall(port, EchoTable)
    figures = await capacities(hall, server, 600, open_tables, lambda: asyncio.sleep(0))
    server.kill()
    return figures


def measure():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    # The generator and the server each hold one end of a socket, under a limit of their own.
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(SOCKETS) + 1000, hard))
    with (
        running_postgres(durable=True) as postgres,
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), postgres, pause_factor=0) as site,
    ):
        echo, own = uvloop.run(of_the_echo(site)), uvloop.run(of_the_site(site))
        print("echo", echo, "site", own, file=sys.stderr, flush=True)
        assert not site.tracebacks(), site.tracebacks()
    return {
        f"{sockets} sockets": {
            "site": own[sockets],
            "echo": echo[sockets],
            "share of the echo's": round(
                own[sockets]["moves a second"] / max(1, echo[sockets]["moves a second"]), 2
            ),
        }
        for sockets in SOCKETS
    }
