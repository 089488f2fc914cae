"""Which faults strike when. A round is some that overlap, after which play must go on."""

from random import Random
from typing import NamedTuple

KILL, HANG, SLOW, LOCK, FLOOD, CUT_OFF = "kill", "hang", "slow", "lock", "flood", "cut off"
EVERY_WEB, SEARCH, ROOM, PAGES, CLIENTS = "every web", "search", "a room", "pages", "clients"
CLOCK_SECONDS = 15
LONG_SECONDS = CLOCK_SECONDS + 2
# A long fault has a round to itself, as another would start the clocks afresh and hide its harm.
_LONG_EVERY = 5
_AT_ONCE = 5
_SERVICES = ("timers", "bots", "chores", "slow", "beat", "Redis", "PostgreSQL")
_PROCESSES = {
    "full": ("web", "second web", EVERY_WEB, *_SERVICES, SEARCH),
    "embedded": ("web", SEARCH),
}
_OTHERS = {
    "full": [(SLOW, "PostgreSQL"), (LOCK, ROOM), (FLOOD, PAGES), (CUT_OFF, CLIENTS)],
    "embedded": [(LOCK, "SQLite"), (FLOOD, PAGES), (CUT_OFF, CLIENTS)],
}


class Fault(NamedTuple):
    action: str
    victim: str
    seconds: float

    @property
    def kind(self):
        return f"{self.action} {self.victim}"

    @property
    def names(self):
        return ("web", "second web") if self.victim == EVERY_WEB else (self.victim,)


def plan(mode, faults, seed):
    """Kinds are dealt from a shuffled pack. It has fewer kills, whose restarts take the CPU."""
    rng, kills = Random(seed), [(KILL, name) for name in _PROCESSES[mode]]
    rest = [(HANG, name) for name in _PROCESSES[mode]] + _OTHERS[mode]
    lasting = [
        kind for kind in kills + 2 * rest if kind not in ((CUT_OFF, CLIENTS), (KILL, SEARCH))
    ]
    short, long, rounds = [], [], []
    while left := faults - sum(map(len, rounds)):
        if len(rounds) % _LONG_EVERY == 1:
            long = long or rng.sample(lasting, len(lasting))
            rounds.append([Fault(*long.pop(), LONG_SECONDS)])
            continue
        if len({victim for _action, victim in short}) < _AT_ONCE:
            short += rng.sample(pack := kills + 3 * rest, len(pack))
        rounds.append(together := [])
        for kind in short.copy():
            fault = Fault(*kind, rng.uniform(0, 1.5 if kind[0] == KILL else 5))
            struck = {name for other in together for name in other.names}
            if len(together) < min(_AT_ONCE, left) and struck.isdisjoint(fault.names):
                together.append(fault)
                short.remove(kind)
    return rounds
