"""What is done to the site. Every victim is a process that the run itself started."""

import asyncio
import signal
from random import Random

from tests.support.processes import wait_until
from tests.support.site import READY

CLIENTS, EVERY_WEB = "clients cut off", "every web process"
CLOCK_SECONDS = 15
_READY = {
    "web": READY,
    "second web": READY,
    "timers": "ready.",
    "bots": "ready.",
    "PostgreSQL": "ready to accept connections",
}
# Every so many faults, one outlasts a turn's clock.
_LONG_EVERY = 9


class Saboteur:
    def __init__(self, site, crowd, postgres, seed):
        self.crowd, self.rng, self.victims = crowd, Random(seed), dict(site.processes)
        if postgres:
            self.victims |= {"Redis": site.redis, "PostgreSQL": postgres.process}
        self.kinds = [*self.victims, EVERY_WEB, CLIENTS] if postgres else [*["web"] * 3, CLIENTS]

    def plan(self, faults):
        """Each kind comes once before any comes again. Yields the kind, and the seconds down."""
        kinds = []
        for number in range(1, faults + 1):
            kinds = kinds or self.rng.sample(self.kinds, len(self.kinds))
            is_long = number % _LONG_EVERY == 2
            yield kinds.pop(), CLOCK_SECONDS + 2 if is_long else self.rng.uniform(0, 1.5)

    async def strike(self, kind, seconds):
        await asyncio.sleep(self.rng.uniform(0.2, 1.5))
        if kind == CLIENTS:
            for player in self.rng.sample(self.crowd.players, len(self.crowd.players) // 2):
                player.cut_off()
            return
        names = ("web", "second web") if kind == EVERY_WEB else (kind,)
        for name in names:
            self.victims[name].kill()
            assert self.victims[name].popen.returncode == -signal.SIGKILL, f"{name} had died"
        await asyncio.sleep(seconds)
        await asyncio.gather(*(asyncio.to_thread(self._restart, name) for name in names))

    def _restart(self, name):
        process, sign = self.victims[name], _READY.get(name)
        starts = process.output().count(sign) if sign else 0
        process.start()

        def is_back():
            if process.popen.poll() is not None:  # PostgreSQL, while its old children linger.
                process.start()
            return not sign or process.output().count(sign) > starts

        wait_until(is_back, f"{name} to restart", 120)
