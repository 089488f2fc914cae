"""The share of four-player games that one bot loses against three of another. 25% is even."""

import math

from games.bots import POLICIES
from games.bots.arena import count_losses
from games.engine import Rules

DEALS = 1000
# No weight was tuned on this seed.
SEED = 20261225


def measure():
    figures = {}
    for bot, opponent in (("steady", "baseline"), ("steady", "random"), ("baseline", "random")):
        losses = count_losses([POLICIES[bot], *[POLICIES[opponent]] * 3], Rules(), DEALS, SEED)
        games = sum(losses)
        share = losses[0] / games
        margin = 1.96 * math.sqrt(share * (1 - share) / games)
        figures[f"{bot} against {opponent}"] = f"{share:.1%} ± {margin:.1%} of {games} games"
    return figures
