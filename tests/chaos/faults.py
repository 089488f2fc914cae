"""What is done to the site. Every victim is a process that the run itself started."""

import asyncio
import signal
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from random import Random

import psutil
import psycopg

from config.data_folder import SQLITE
from tests.chaos.plans import CUT_OFF, FLOOD, HANG, KILL, LOCK, ROOM, SEARCH, SLOW
from tests.support.processes import wait_until
from tests.support.site import READY

_READY = {
    **dict.fromkeys(["web", "second web"], READY),
    **dict.fromkeys(["timers", "bots", "chores", "slow"], "ready."),
    "PostgreSQL": "ready to accept connections",
}
_WRITERS = ("web", "second web", "timers", "bots", "chores")
_TRIES_TO_CATCH = 20
_HOLDS_LOCKS = (
    "SELECT 1 FROM pg_stat_activity WHERE state = 'idle in transaction'"
    " AND backend_xid IS NOT NULL AND state_change < clock_timestamp() - interval '30 ms'"
)
_LOCK_A_ROOM = (
    "SELECT id FROM games_room WHERE id = (SELECT room_id FROM games_game"
    " WHERE finished_at IS NULL ORDER BY random() LIMIT 1) FOR UPDATE"
)
_FLOODERS = 60
_PAGES = ("/", "/leaderboard/")


class Saboteur:
    """`line` is the relay through which a full site reaches `postgres`."""

    def __init__(self, site, ports, crowd, postgres, line, seed):
        self.site, self.ports, self.crowd, self.line = site, ports, crowd, line
        self.rng, self.victims = Random(seed), dict(site.processes)
        self.struck, self.answers, self.caught = Counter(), Counter(), 0
        self._database, self._may_aim = None, False
        if postgres:
            self.victims |= {"Redis": site.redis, "PostgreSQL": postgres.process}
            self._database = postgres.url(site.environment["DATABASE_URL"].rpartition("/")[2])

    async def strike(self, faults):
        self._may_aim = self._database and all(f.victim != "PostgreSQL" for f in faults)
        await asyncio.gather(*map(self._strike, faults))

    async def _strike(self, fault):
        await asyncio.sleep(self.rng.uniform(0, 1))
        act = {
            KILL: self._kill,
            HANG: self._hang,
            SLOW: self._slow,
            LOCK: self._lock,
            FLOOD: self._flood,
            CUT_OFF: self._cut_off,
        }
        # A search is not there to be struck while its parent is down, and then does not count.
        if await act[fault.action](fault) is not False:
            self.struck[fault.kind] += 1

    async def _kill(self, fault):
        if fault.victim == SEARCH:
            return _signal(self._searches(), signal.SIGKILL)
        for name in fault.names:
            self.victims[name].kill()
            assert self.victims[name].popen.returncode == -signal.SIGKILL, f"{name} had died"
        await asyncio.sleep(fault.seconds)
        return await asyncio.gather(*(asyncio.to_thread(self._restart, n) for n in fault.names))

    def _restart(self, name):
        process, sign = self.victims[name], _READY.get(name)
        starts = process.output().count(sign) if sign else 0
        process.start()

        def is_back():
            if process.popen.poll() is not None:  # PostgreSQL, while its old children linger.
                process.start()
            return not sign or process.output().count(sign) > starts

        wait_until(is_back, f"{name} to restart", 120)

    async def _hang(self, fault):
        stopped = []
        try:
            if fault.victim == SEARCH:
                _signal(stopped := self._searches(), signal.SIGSTOP)
            for name in set(fault.names) - {SEARCH}:
                stopped.append(parent := psutil.Process(self.victims[name].popen.pid))
                parent.suspend()  # First, so that it starts no more children.
                stopped += parent.children(recursive=True)
                _signal(stopped, signal.SIGSTOP)
            if self._may_aim and fault.names[0] in _WRITERS:
                await self._catch_in_a_transaction(stopped)
            await asyncio.sleep(fault.seconds)
        finally:
            _signal(stopped, signal.SIGCONT)
        return bool(stopped)

    async def _catch_in_a_transaction(self, stopped):
        """That is the worst moment, and left to chance it would seldom come."""
        async with await psycopg.AsyncConnection.connect(self._database, autocommit=True) as link:
            for _ in range(_TRIES_TO_CATCH):
                await asyncio.sleep(0.04)
                if await (await link.execute(_HOLDS_LOCKS)).fetchone():
                    self.caught += 1
                    return
                _signal(stopped, signal.SIGCONT)
                await asyncio.sleep(self.rng.uniform(0.005, 0.03))
                _signal(stopped, signal.SIGSTOP)

    def _searches(self):
        found = []
        for process in self.site.processes.values():
            with suppress(psutil.NoSuchProcess):
                if process.popen.poll() is None:
                    children = psutil.Process(process.popen.pid).children(recursive=True)
                    found += [each for each in children if "games.bots.helper" in each.cmdline()]
        return found

    async def _slow(self, fault):
        self.line.delay(self.rng.uniform(0.05, 0.4))
        try:
            await asyncio.sleep(fault.seconds)
        finally:
            self.line.restore()

    async def _lock(self, fault):
        if fault.victim == ROOM:
            with suppress(psycopg.OperationalError):  # PostgreSQL may be struck too.
                async with await psycopg.AsyncConnection.connect(self._database) as link:
                    await link.execute(_LOCK_A_ROOM)
                    await asyncio.sleep(fault.seconds)
                    return True
            return False
        path = self.site.folder / "data" / SQLITE
        with closing(sqlite3.connect(path, timeout=60, check_same_thread=False)) as link:
            await asyncio.to_thread(link.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(fault.seconds)
        return True

    async def _flood(self, fault):
        with suppress(TimeoutError):
            async with asyncio.timeout(fault.seconds):
                await asyncio.gather(*(self._keep_asking() for _ in range(_FLOODERS)))

    async def _keep_asking(self):
        """As a signed-in visitor who reloads at once, whatever the answer."""
        while True:
            port, path = self.rng.choice(self.ports), self.rng.choice(_PAGES)
            cookie = f"Cookie: sessionid={self.rng.choice(self.crowd.players).session}"
            head = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n"
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                with closing(writer):
                    writer.write(f"{head}{cookie}\r\n\r\n".encode())
                    if answer := await reader.read():
                        self.answers[answer.split()[1].decode()] += 1
            await asyncio.sleep(0.2)

    async def _cut_off(self, fault):
        for player in self.rng.sample(self.crowd.players, len(self.crowd.players) // 2):
            player.cut_off()


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
    return bool(processes)
