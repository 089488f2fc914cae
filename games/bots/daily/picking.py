"""Finds a deal in which skill matters, by playing it: well and carelessly, again and again."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.bots import POLICIES, with_slips
from games.bots.daily.replies import PLAYERS, gets_away
from games.engine import Setup, deal
from games.engine.chance import SYSTEM_RANDOM
from games.engine.rules import USUAL_RULES

# It slips too, or a deal could be picked for one lucky line that nobody else would find.
GOOD = with_slips(POLICIES["steady"], 0.1)
CARELESS = POLICIES["careless"]
# In each round, the deals that are still in, and the tries that each player has at each of them.
ROUNDS = ((24, 2), (8, 4), (3, 8))


@dataclass
class Candidate:
    setup: Setup
    seed: str
    tries: int = 0
    good_escapes: int = 0
    careless_escapes: int = 0

    @classmethod
    def dealt(cls, rng: Random) -> "Candidate":
        setup = deal(USUAL_RULES, PLAYERS, PLAYERS - 1, rng)
        return cls(setup, f"{rng.getrandbits(128):032x}")

    def try_out(self, tries: int, rng: Random) -> None:
        """Against the very replies that people will meet."""
        for _ in range(tries):
            self.good_escapes += gets_away(self.setup, self.seed, GOOD, rng)
            self.careless_escapes += gets_away(self.setup, self.seed, CARELESS, rng)
        self.tries += tries

    @property
    def gap(self) -> int:
        return self.good_escapes - self.careless_escapes


def pick(rounds: Sequence[tuple[int, int]] = ROUNDS, rng: Random = SYSTEM_RANDOM) -> Candidate:
    candidates = [Candidate.dealt(rng) for _ in range(rounds[0][0])]
    slips = Random(rng.getrandbits(64))
    for kept, tries in rounds:
        del candidates[kept:]
        for candidate in candidates:
            candidate.try_out(tries, slips)
        candidates.sort(key=lambda each: (each.gap, each.good_escapes), reverse=True)
    return candidates[0]
