"""The ratings that a new site starts with, by the ladder's own method."""

from collections import Counter
from random import Random

from games.bots.matches import Match, play_numbered
from games.bots.roster import VERSIONS
from games.engine import Rules
from games.ratings.fitting import fit
from games.ratings.skill import NEWCOMER, anchored

DEALS = 700


def measure():
    rng, bots, orders = Random(20261225), list(VERSIONS), Counter()
    for _ in range(DEALS):
        match = Match(tuple(rng.sample(bots, 4)), Rules(), rng.getrandbits(60))
        for record in (play_numbered(match, number).record for number in range(4)):
            orders[tuple(bots.index(record["bots"][seat]) for seat in record["order"])] += 1
    return {
        bots[bot]: {"mu": round(mu, 1), "points": anchored(mu).points, "margin": round(40 * margin)}
        for bot, (mu, margin) in fit(orders, {bots.index("baseline"): NEWCOMER.mu}).items()
    }
