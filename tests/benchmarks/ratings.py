"""Which rating model best predicts the loser and finds the true order, on the same games."""

from collections import defaultdict
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from games.ratings import luck
from games.ratings.skill import MU_PER_LOGIT, POINTS_PER_MU, Z_95
from tests.benchmarks import ladder, rated_games
from tests.benchmarks.rating_models import BY_ORDER, CANDIDATES, USED

TUNING_GAMES = 12_000
LEAGUES, LEAGUE_GAMES = 12, 1_100
_T_95 = 2.2  # Student's t, for 12 leagues
COPIES = 5
AFTER = (10, 50, 200)


class Season(NamedTuple):
    """One league under one model. A player is (their true rank, which copy of it they are)."""

    courses: dict
    # For each game, in seat order but for the loser, who is last.
    mus: np.ndarray
    lucks: np.ndarray


def fit_luck():
    """The weights of `luck.features`, beside each player's known rate of slips."""
    games = [rated_games.slippers_game("tuning", number) for number in range(TUNING_GAMES)]
    seats = np.array(
        [
            [
                [g.players[s], g.players[s] ** 2, *luck.features(g.setup, s).values()]
                for s in g.order
            ]
            for g in games
        ],
        float,
    )
    seats -= seats.mean(axis=1, keepdims=True)
    weights = np.zeros(seats.shape[2])
    for _ in range(10):
        risks = np.exp(-seats @ weights)
        risks /= risks.sum(axis=1, keepdims=True)
        apart = seats - (risks[:, :, None] * seats).sum(axis=1, keepdims=True)
        curve = np.einsum("gs,gsi,gsj->ij", risks, apart, apart)
        weights -= np.linalg.solve(curve, apart[:, -1].sum(axis=0))
    spread = (seats[:, :, 2:] @ weights[2:]).std() * MU_PER_LOGIT * POINTS_PER_MU
    named = zip(luck.features(games[0].setup, 0), weights[2:].round(4).tolist(), strict=True)
    return {"weights": dict(named), "spread of a hand's worth, in points": round(spread)}


def slippers_leagues():
    """Returns the leagues, and each rank's mu as fitted to all their games."""
    series = [
        [
            rated_games.slippers_game("leagues", league * LEAGUE_GAMES + n)
            for n in range(LEAGUE_GAMES)
        ]
        for league in range(LEAGUES)
    ]
    every = [game for games in series for game in games]
    truth = ladder.fitted(every, list(range(len(rated_games.SLIPPERS))), 10)
    leagues = [[g._replace(players=[(p, 0) for p in g.players]) for g in games] for games in series]
    return leagues, [mu for mu, _ in truth.values()]


def ladder_leagues():
    """The site's own bots, whose styles differ. Each league is the ladder's games, shuffled."""
    rng, games, bots = Random(rated_games.SEED), ladder.results(), list(rated_games.SEATED_AS)[::-1]
    leagues = [
        [
            game._replace(
                players=[(bots.index(bot), rng.randrange(COPIES)) for bot in game.players]
            )
            for game in rng.sample(games, len(games))
        ]
        for _ in range(LEAGUES)
    ]
    return leagues, [mu for mu, _ in ladder.fitted(games, bots, "baseline").values()]


def play(candidate, games):
    courses, mus, lucks = defaultdict(lambda: [candidate.first]), [], []
    for game in games:
        before = [courses[player][-1] for player in game.players]
        deal = luck.of_deal(game.setup) if candidate.knows_the_deal else [0] * 4
        mus.append([before[seat].mu for seat in game.order])
        lucks.append([deal[seat] for seat in game.order])
        for player, skill in zip(game.players, candidate.rate(before, game), strict=True):
            courses[player].append(skill)
    return Season(courses, np.array(mus), np.array(lucks))


def log_losses(seasons):
    """For each league. Every model gets whichever scale from rating to risk suits it best."""

    def at(scale, season):
        logits = -scale * season.mus - season.lucks
        return np.mean(np.logaddexp.reduce(logits, axis=1) - logits[:, -1])

    scales = np.geomspace(0.02, 1, 80)
    return min((np.array([at(scale, season) for season in seasons]) for scale in scales), key=sum)


def in_true_order(season, games):
    mus = {player: course[: games + 1][-1].mu for player, course in sorted(season.courses.items())}
    return 100 * np.mean([mus[a] > mus[b] for a, b in combinations(mus, 2) if a[0] != b[0]])


def points_by_rank(seasons, games):
    points = defaultdict(list)
    for season in seasons:
        for (rank, _), course in season.courses.items():
            points[rank] += [skill.points for skill in course[games : games + 1]]
    return [points[rank] for rank in sorted(points) if len(points[rank]) > 1]


def wander(seasons, games):
    """The spread among equal players, and that as a share of the spread between unequal ones."""
    points = points_by_rank(seasons, games)
    among = np.sqrt(np.mean([np.var(each, ddof=1) for each in points]))
    return f"{among:.0f} ({among / np.std([np.mean(each) for each in points]):.2f})"


def errors(seasons, truth, games):
    """Each rating's distance from the truth, and its sigma. A league's own mean is arbitrary."""
    for season in seasons:
        skills = {p: course[: games + 1][-1] for p, course in season.courses.items()}
        gaps = np.array([skill.mu - truth[rank] for (rank, _), skill in skills.items()])
        yield from zip(gaps - gaps.mean(), (skill.sigma for skill in skills.values()), strict=True)


def error_in_points(seasons, truth, games):
    return round(POINTS_PER_MU * np.std([gap for gap, _ in errors(seasons, truth, games)]))


def with_margin(values, digits):
    margin = _T_95 * np.std(values, ddof=1) / len(values) ** 0.5
    return f"{np.mean(values):.{digits}f} ± {margin:.{digits}f}"


def compare(leagues, truth):
    seasons = {name: [play(each, games) for games in leagues] for name, each in CANDIDATES.items()}
    used, figures = seasons[USED], {}
    for name, own in seasons.items():
        figures[name] = {
            "log-loss": f"{log_losses(own).mean():.3f}",
            "more than the one used": with_margin(log_losses(own) - log_losses(used), 3),
            "% of pairs in true order": {
                games: with_margin([in_true_order(season, games) for season in own], 1)
                for games in AFTER[1:]
            },
            "wander": {games: wander(own, games) for games in AFTER},
            "best three": [round(np.mean(each)) for each in points_by_rank(own, AFTER[-1])[:3]],
        }
    waits = [
        next((games for games, skill in enumerate(course) if not skill.is_provisional), len(course))
        for season in used
        for course in season.courses.values()
    ]
    return figures | {
        "games until established: median, 90th percentile": np.percentile(waits, [50, 90]).tolist(),
        "truth within the margin shown": {
            games: f"{np.mean([abs(gap) <= Z_95 * s for gap, s in errors(used, truth, games)]):.0%}"
            for games in AFTER
        },
        "points from the truth, by order and as used": {
            games: [error_in_points(own, truth, games) for own in (seasons[BY_ORDER], used)]
            for games in AFTER
        },
    }


def measure():
    return {
        "the luck of the deal": fit_luck(),
        "one style": compare(*slippers_leagues()),
        "the site's bots": compare(*ladder_leagues()),
    }
