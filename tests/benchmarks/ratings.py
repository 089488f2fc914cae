"""Which openskill model predicts better.

Each league has 40 bots of known strength: `steady`, playing from 0% to 100% of its cards at random.
"""

import statistics
from itertools import combinations
from random import Random

from openskill.models import BradleyTerryFull, PlackettLuce

from games.bots import POLICIES, with_slips
from games.bots.arena import play_game
from games.engine import Rules, deal

LEAGUES, PLAYERS, GAMES = 8, 40, 500


def finishing_orders(policies, games, rng):
    for _ in range(games):
        table = rng.sample(list(policies), 4)
        outcome = play_game(
            deal(Rules(), 4, rng.randrange(4), rng), [policies[p] for p in table], rng
        )
        yield [table[seat] for seat in outcome.order]


def rate(model, ratings, order):
    for player, (rating,) in zip(order, model.rate([[ratings[p]] for p in order]), strict=True):
        ratings[player] = rating


def score(model, orders):
    """Before each game, the share of its pairs put in the right order; at the end, of all pairs."""
    ratings = {player: model.rating() for player in range(PLAYERS)}
    predicted = []
    for order in orders:
        predicted += [ratings[a].mu > ratings[b].mu for a, b in combinations(order, 2)]
        rate(model, ratings, order)
    true_order = [ratings[a].mu > ratings[b].mu for a, b in combinations(range(PLAYERS), 2)]
    return statistics.mean(predicted), statistics.mean(true_order)


def mean_and_margin(shares):
    margin = 2.36 * statistics.stdev(shares) / len(shares) ** 0.5  # Student's t, for 8 leagues
    return f"{statistics.mean(shares):.2%} ± {margin:.2%}"


def measure():
    rng = Random(20261225)
    bots = {p: with_slips(POLICIES["steady"], p / (PLAYERS - 1)) for p in range(PLAYERS)}
    leagues = [list(finishing_orders(bots, GAMES, rng)) for _ in range(LEAGUES)]
    figures, predictions = {}, []
    for model in (BradleyTerryFull(), PlackettLuce()):
        predicted, true_order = zip(*(score(model, league) for league in leagues), strict=True)
        predictions.append(predicted)
        figures[type(model).__name__] = {
            "pairs predicted": mean_and_margin(predicted),
            "pairs in their true order at the end": mean_and_margin(true_order),
        }
    leads = [first - second for first, second in zip(*predictions, strict=True)]
    return figures | {"Bradley-Terry's lead in prediction": mean_and_margin(leads)}
