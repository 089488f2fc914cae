"""The ratings that a new site starts with, by the ladder's own method."""

from collections import Counter

from games.ratings.fitting import fit
from games.ratings.skill import NEWCOMER, POINTS_PER_MU, anchored
from tests.benchmarks import rated_games

ROUNDS = 700


def results():
    return [game for number in range(ROUNDS) for game in rated_games.ladder_round(number)]


def fitted(games, players, yardstick):
    """Each player's mu and margin, from who lost these games."""
    tables = Counter(tuple(players.index(g.players[seat]) for seat in g.order) for g in games)
    figures = fit(tables, {players.index(yardstick): NEWCOMER.mu})
    return {player: figures.get(index, (NEWCOMER.mu, 0)) for index, player in enumerate(players)}


def measure():
    games, bots = results(), list(rated_games.SEATED_AS)
    played = Counter(bot for game in games for bot in game.players)
    lost = Counter(game.players[game.order[-1]] for game in games)
    figures = {}
    for index, (bot, (mu, margin)) in enumerate(fitted(games, bots, "baseline").items()):
        figures[bot] = {
            "mu": round(mu, 1),
            "points": f"{anchored(round(mu, 1)).points} ± {margin * POINTS_PER_MU:.0f}",
            "lost": f"{lost[bot] / played[bot]:.1%} of {played[bot]}",
        }
        if index:
            lead, margin = fitted(games, bots, bots[index - 1])[bot]
            figures[bot]["lead over the one before"] = (
                f"{(lead - NEWCOMER.mu) * POINTS_PER_MU:.0f} ± {margin * POINTS_PER_MU:.0f}"
            )
    return figures
