"""Strengths from many finishing orders at once: the Plackett-Luce model, by Newton's method.

It is the model that rates people, so the figures are on their scale. It needs numpy, and so runs
in a helper process.
"""

from collections.abc import Mapping

import numpy as np

from games.ratings.skill import NEWCOMER

# What openskill divides a gap in mu by, at a table of four settled players.
_MU_PER_LOGIT = 9.0
# A wide prior keeps a bot that has never won, or never lost, at a finite figure.
_PRIOR_PRECISION = 0.25
_Z_95 = 1.96


def fit(
    orders: Mapping[tuple[int, ...], int], fixed: Mapping[int, float]
) -> dict[int, tuple[float, float]]:
    """From how often each order happened: every other player's mu, and its 95% margin."""
    players = sorted({player for order in orders for player in order})
    free = [index for index, player in enumerate(players) if player not in fixed]
    seats = np.array([[players.index(player) for player in order] for order in orders])
    times = np.array(list(orders.values()))
    logits = np.array([fixed.get(p, NEWCOMER.mu) - NEWCOMER.mu for p in players]) / _MU_PER_LOGIT
    for _ in range(50):
        slope, curve = -_PRIOR_PRECISION * logits, _PRIOR_PRECISION * np.eye(len(players))
        for place in range(seats.shape[1] - 1):
            chances = np.zeros((len(seats), len(players)))
            np.put_along_axis(chances, seats[:, place:], np.exp(logits[seats[:, place:]]), axis=1)
            chances /= chances.sum(axis=1, keepdims=True)
            slope += np.bincount(seats[:, place], times, len(players)) - times @ chances
            curve += np.diag(times @ chances) - (chances.T * times) @ chances
        spread = np.linalg.inv(curve[np.ix_(free, free)])
        step = spread @ slope[free]
        logits[free] += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    margins = _Z_95 * _MU_PER_LOGIT * np.sqrt(np.diag(spread))
    return {
        players[index]: (NEWCOMER.mu + float(logits[index]) * _MU_PER_LOGIT, float(margin))
        for index, margin in zip(free, margins, strict=True)
    }
