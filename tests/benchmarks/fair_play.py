"""The fair-play check's two error rates, on simulated communities."""

import time
from collections import Counter

from games.ratings.collusion import suspicions
from tests.support.community import simulate

# Players, and months simulated. The check was tuned on seeds below 100.
COMMUNITIES = [(100, 20), (500, 6), (2000, 2)]
CHEATS = ("sniper", "feeder", "chancer")


def measure(first_seed=1000):
    figures = {}
    for size, months in COMMUNITIES:
        flagged, everyone, games, seconds = Counter(), Counter(), 0, 0
        for seed in range(first_seed, first_seed + months):
            pairs = {"friend": size // 20} | dict.fromkeys(CHEATS, size // 100)
            people, sittings = simulate(size, pairs, seed)
            began = time.perf_counter()
            found = {frozenset(suspicion.pair) for suspicion in suspicions(sittings)}
            seconds, games = seconds + time.perf_counter() - began, games + len(sittings)
            suspects = {number for pair in found for number in pair}
            for person in people:
                kinds = {person.kind, person.partner.kind if person.partner else "honest"}
                if kinds.isdisjoint(CHEATS):
                    kind, caught = person.kind, person.id in suspects
                elif person.id < person.partner.id:
                    kind, caught = person.kind, {person.id, person.partner.id} in found
                else:
                    continue
                everyone[kind] += 1
                flagged[kind] += caught
        figures[f"{size} players"] = {
            "games a month": games // months,
            "seconds a check": round(seconds / months, 2),
            **{
                f"{kind} flagged": f"{flagged[kind]} of {everyone[kind]}"
                for kind in sorted(everyone)
            },
        }
    return figures
