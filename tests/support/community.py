"""A month of ranked play by simulated people, matched by the real queue's rules."""

import heapq
from dataclasses import dataclass
from random import Random

from games.ratings.collusion import Sitting
from games.ratings.matching import Seeker, full_tables

HOUR, DAY = 3600, 24 * 3600


@dataclass
class Person:
    id: int
    points: int
    hour: float
    drop_rate: float
    # "friend": keeps a partner's hours. "sniper": also queues with them, and for a minute turns
    # down tables without them. "feeder": a sniper who gives up. "chancer": a friend who gives up.
    kind: str = "honest"
    partner: "Person | None" = None
    games_left: int = 0


def _people(size, pairs, rng):
    people = [
        # One in ten has a bad connection.
        Person(n, round(rng.gauss(1500, 150)), rng.gauss(20, 2.5), rng.choice([0.02] * 9 + [0.25]))
        for n in range(size)
    ]
    free = iter(people)
    for kind, count in pairs.items():
        for _ in range(count):
            a, b = next(free), next(free)
            a.kind, a.partner, b.partner = kind, b, a
            b.kind = "sniper" if kind in ("sniper", "feeder") else "friend"
            b.hour, b.points = a.hour, a.points + round(rng.gauss(0, 60))
    return people


def _arrivals(people, rng):
    for person in people:
        if person.partner and person.partner.id < person.id:
            continue
        keenness = rng.uniform(0.15, 0.7)
        for day in range(30):
            if rng.random() < keenness:
                at, games = day * DAY + rng.gauss(person.hour, 0.7) * HOUR, rng.randint(1, 8)
                yield at, person.id, games
                if person.partner and _is_sniping(person):
                    yield at, person.partner.id, games
                elif person.partner:
                    yield at + rng.uniform(-600, 600), person.partner.id, rng.randint(1, 8)


def _is_sniping(person):
    return person.kind in ("sniper", "feeder")


def _favours(table, rng):
    favours, dropped = set(), {p.id for p in table if rng.random() < p.drop_rate}
    for person in table:
        if person.kind in ("feeder", "chancer") and person.partner in table and rng.random() < 0.6:
            dropped.add(person.id)
    favours |= {(giver, p.id) for giver in dropped for p in table if p.id not in dropped}
    if rng.random() < 0.1:  # An honest surrender between the last two.
        favours.add(tuple(p.id for p in rng.sample(table, 2)))
    return frozenset(favours)


def simulate(size, pairs, seed):
    """Returns the people and their games. Whoever waits two minutes plays with bots."""
    rng = Random(seed)
    people = _people(size, pairs, rng)
    due, waiting, sittings = sorted(_arrivals(people, rng)), {}, []
    now = 0
    while due or waiting:
        now = now + 10 if waiting else max(now, due[0][0])
        while due and due[0][0] <= now:
            _, number, games = heapq.heappop(due)
            people[number].games_left, waiting[number] = games, now
        seekers = [Seeker(n, people[n].points, now - since) for n, since in waiting.items()]
        rng.shuffle(seekers)
        tables = [[people[seeker.id] for seeker in table] for table in full_tables(seekers)]
        seated = {person.id for table in tables for person in table}
        tables += [
            [people[s.id]] for s in seekers if s.waited_seconds >= 120 and s.id not in seated
        ]
        for table in tables:
            parted = (p for p in table if _is_sniping(p) and p.partner not in table)
            if len(table) > 1 and any(
                p.partner.id in waiting and now - waiting[p.id] < 60 for p in parted
            ):
                continue
            sittings.append(
                Sitting(
                    len(sittings),
                    now,
                    tuple(p.id for p in table),
                    _favours(table, rng) if len(table) > 1 else frozenset(),
                )
            )
            ends, delays = now + rng.uniform(240, 480), {}
            for person in table:
                del waiting[person.id]
                group = min(person.id, person.partner.id) if _is_sniping(person) else person.id
                delay = delays.setdefault(group, rng.expovariate(1 / 45))
                if person.games_left > 1:
                    heapq.heappush(due, (ends + delay, person.id, person.games_left - 1))
    return people, sittings
