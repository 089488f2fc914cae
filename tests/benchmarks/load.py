"""Signed-in players, whole legal games and real sockets, against the real stack on loopback."""

import asyncio
import json
import os
import resource
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.crowd import Crowd, until
from tests.support.processes import free_port, running_postgres
from tests.support.site import running_site

RATE = 100


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


class TimedCrowd(Crowd):
    """Times each move from its sending until the last of the four seats has it."""

    def __init__(self):
        super().__init__()
        self.under_way, self.delays, self.moves = {}, [], 0

    def on_move(self, player):
        if player.seq + 1 not in (of_game := self.under_way.setdefault(player.game, {})):
            of_game[player.seq + 1] = (time.perf_counter(), set())
            self.moves += 1

    def on_update(self, player):
        of_game = self.under_way.get(player.game, {})
        for seq in [seq for seq in of_game if seq <= player.seq]:
            sent_at, reached = of_game[seq]
            reached.add(player.name)
            if len(reached) == 4:
                self.delays.append(time.perf_counter() - sent_at)
                del of_game[seq]


class Meter:
    def __init__(self, *processes):
        self.processes = [psutil.Process(process.popen.pid) for process in processes]
        self.cpu_at_start, self.memory_at_start = self._cpu(), self._memory()

    def _cpu(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def _memory(self):
        return sum(process.memory_info().rss for process in self.processes)

    def cpu_ms(self):
        return 1000 * (self._cpu() - self.cpu_at_start)

    def more_kb(self):
        return (self._memory() - self.memory_at_start) / 1024


def database_seconds():
    """The time of a connection that has ended has gone to its parent's children."""
    seconds = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4]) if process.name() == "postgres" else 0
    return seconds


async def drive(site, tables, seconds, *, depth=0, webs=("web",), rate=RATE, idle=0):
    """Play for so many seconds, or until every game is over."""
    people = site.call("staging.open_tables", tables, depth)
    processes = [site.processes[name] for name in webs]
    ports = [int(process.command[-1]) for process in processes]
    crowd, figures, empty = TimedCrowd(), {"sockets": len(people)}, Meter(*processes)
    await crowd.seat(people, ports)
    await asyncio.sleep(2)
    if idle:
        resting = Meter(*processes)
        await asyncio.sleep(idle)
        figures["KB an idle socket"] = round(empty.more_kb() / len(people), 1)
        figures["idle CPU, % of a core"] = round(resting.cpu_ms() / idle / 10, 1)
    # A table's first move in a process reads it whole, which a real game does once in 75 moves.
    await crowd.play(rate / 2, lambda: crowd.moves >= tables)
    await until(lambda: len(crowd.delays) == crowd.moves, "the first moves")
    crowd.moves, crowd.delays = 0, []
    meter, database, started = Meter(*processes), database_seconds(), time.monotonic()

    def is_done():
        all_over = not any(player.hand for player in crowd.players)
        return all_over or time.monotonic() - started > seconds

    await crowd.play(rate, is_done)
    spent, took = meter.cpu_ms(), time.monotonic() - started
    database = database_seconds() - database
    for _ in range(100):
        await asyncio.sleep(0.1 * any(crowd.under_way.values()))
    await crowd.leave()
    site.call("staging.close_tables")
    return figures | {
        "moves": crowd.moves,
        "moves a second": round(crowd.moves / took),
        "web CPU ms a move": round(spent / crowd.moves, 2),
        "PostgreSQL CPU ms a move": round(1000 * database / crowd.moves, 2),
        "p50 ms": round(1000 * statistics.median(crowd.delays)),
        "p95 ms": round(1000 * percentile(crowd.delays, 0.95)),
        "lost": crowd.moves - len(crowd.delays),
        "reconnections": sum(player.connections - 1 for player in crowd.players),
    }


async def floor(site, *options, tables=25, seconds=10):
    port = free_port()
    server = site.launch(f"floor-{port}", "-m", "tests.benchmarks.floor", port, *options)
    server.wait_for_output("ready")
    crowd = Crowd()
    await crowd.seat([("", "", f"T{seat // 4}") for seat in range(4 * tables)], [port])
    meter, started = Meter(server), time.monotonic()
    move = json.dumps({"do": "play", "card": "QH", "game": "abcdefghijkm", "seq": 17})
    for number in range(RATE * seconds):
        await crowd.players[number * 5 % len(crowd.players)].socket.send(move)
        await asyncio.sleep(started + (number + 1) / RATE - time.monotonic())
    spent = meter.cpu_ms()
    await crowd.leave()
    server.kill()
    return {"web CPU ms a move": round(spent / (RATE * seconds), 2)}


async def cost_of_a_move(site):
    figures = {"floor": await floor(site), "floor, sent directly": await floor(site, "directly")}
    site.call("staging.store_games", 2000)
    figures["whole games, 2,000 stored"] = usual = await drive(site, 25, 40)
    for name in ("floor", "floor, sent directly"):
        ratio = usual["web CPU ms a move"] / figures[name]["web CPU ms a move"]
        usual[f"times the {name}"] = round(ratio, 2)
    return figures


async def growth(site):
    site.call("staging.store_games", 20_000)
    return {
        "whole games, 20,000 stored": await drive(site, 25, 40),
        "from move 8": await drive(site, 40, 8, depth=8),
        "from move 100": await drive(site, 40, 8, depth=100),
    }


async def crowd(site):
    return {"one web process": await drive(site, 500, 25, depth="any", idle=6)}


async def two_processes(site):
    site.serve("second web", free_port())
    figures = await drive(site, 100, 12, depth="any", webs=("web", "second web"))
    site.processes["second web"].kill()
    return {"two web processes, each table split": figures}


async def timeouts(site, tables=50, clock=4, seconds=32):
    site.call("staging.ask_for_reviews", 100)
    slow = site.start_worker("slow")
    await until(lambda: site.call("staging.work_done")["reviews"], "a first review")
    people = site.call(
        "staging.open_tables", tables, 0, {"turn_seconds": clock, "on_timeout": "play"}
    )
    watchers = Crowd()
    await watchers.seat(people, [site.port])
    ladder = site.start_worker("ladder", "ladder")
    await asyncio.sleep(seconds)
    late, done = site.call("staging.lateness_of_timeouts", clock), site.call("staging.work_done")
    await watchers.leave()
    for worker in (slow, ladder):
        worker.kill()
    site.call("staging.close_tables")
    figures = {"timeouts": len(late), "p99 s late": round(percentile(late, 0.99), 2)}
    return {"timeouts, with reviews and the ladder busy": figures | done}


async def embedded(site):
    return {
        "embedded, whole games": await drive(site, 12, 30),
        "embedded, a crowd": await drive(site, 250, 12, depth="any", idle=4),
    }


ON_THE_FULL_STACK = (cost_of_a_move, growth, crowd, two_processes, timeouts)


def _run(parts, postgres, figures):
    chosen = os.environ.get("PARTS", "").split()
    if not (parts := [part for part in parts if not chosen or part.__name__ in chosen]):
        return
    options = {"pause_factor": 0, "GETAWAY_LADDER_PERCENT": 100 if postgres else 0}
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), postgres, **options) as site,
    ):
        asyncio.run(drive(site, 4, 20, rate=200))  # Fills the caches, and gives a game to copy.
        for part in parts:
            figures |= (found := asyncio.run(part(site)))
            for name, row in found.items():
                cells = "; ".join(f"{column}: {value}" for column, value in row.items())
                print(f"| {name:44} | {cells}", file=sys.stderr, flush=True)
        assert not site.tracebacks(), site.tracebacks()


def measure():
    """`PARTS="crowd embedded"` in the environment runs only those."""
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    figures = {}
    with running_postgres(durable=True) as postgres:
        _run(ON_THE_FULL_STACK, postgres, figures)
    _run([embedded], None, figures)
    return figures
