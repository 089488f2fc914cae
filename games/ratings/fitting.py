"""Strengths from who lost many games at once, by Newton's method.

It is the model that rates people, so the figures are on their scale. It leaves out the luck of the
deal, which evens out over a ladder's games. It needs numpy, and so runs in a helper process.
"""

from collections.abc import Mapping

import numpy as np

from games.ratings.skill import MU_PER_LOGIT, NEWCOMER, Z_95

# A wide prior keeps a bot that has always lost, or never, at a finite figure.
_PRIOR_PRECISION = 0.1


def fit(
    tables: Mapping[tuple[int, ...], int], fixed: Mapping[int, float]
) -> dict[int, tuple[float, float]]:
    """From how often each table was lost by the last in it: the others' mu, and its 95% margin."""
    players = sorted({player for table in tables for player in table})
    free = [index for index, player in enumerate(players) if player not in fixed]
    seats = np.array([[players.index(player) for player in table] for table in tables])
    times = np.array(list(tables.values()))
    losses = np.bincount(seats[:, -1], times, len(players))
    logits = np.array([fixed.get(p, NEWCOMER.mu) - NEWCOMER.mu for p in players]) / MU_PER_LOGIT
    for _ in range(50):
        risks = np.zeros((len(seats), len(players)))
        np.put_along_axis(risks, seats, np.exp(-logits[seats]), axis=1)
        risks /= risks.sum(axis=1, keepdims=True)
        slope = times @ risks - losses - _PRIOR_PRECISION * logits
        curve = np.diag(times @ risks + _PRIOR_PRECISION) - (risks.T * times) @ risks
        spread = np.linalg.inv(curve[np.ix_(free, free)])
        step = spread @ slope[free]
        logits[free] += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-6:
            break
    margins = Z_95 * MU_PER_LOGIT * np.sqrt(np.diag(spread))
    return {
        players[index]: (NEWCOMER.mu + float(logits[index]) * MU_PER_LOGIT, float(margin))
        for index, margin in zip(free, margins, strict=True)
    }
