"""Teaches the network by play: `python -m games.bots.search.training FILE`.

The method is policy gradient with an entropy bonus and a learned baseline, stepped by Adam.
Against itself alone it learns habits that lose to careless players, so it meets those too.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from games.bots.search import kernel, network
from games.bots.search.compiling import LANES, Floats, Ints, compiled, count
from games.bots.search.counting import counted_card
from games.bots.search.features import OF_CARD, OF_TABLE
from games.bots.search.kernel import CHANCE, DRAWABLE, HAND, LOSER, NOBODY, SLOTS, STILL_IN, TURN
from games.bots.search.network import FIRST_BIAS, INPUTS, OUTPUT, SECOND_BIAS, SECOND_LAYER

_TABLE_SIZES = (3, 3, 4, 4, 4, 4, 4, 4, 4, 5, 6, 8)
_ITSELF, _COUNTERS, _RANDOM = range(3)
_OPPONENTS = (_ITSELF, _ITSELF, _COUNTERS, _COUNTERS, _COUNTERS, _RANDOM, _RANDOM, _RANDOM)
# A loss to random players is rare, and is made to count for more.
_WEIGHT_AGAINST_RANDOM = 3
_GAMES_A_BATCH = 64
_BATCHES_A_STEP = 16
_LONGEST_GAME = 400
_FIRST_STEP, _FIRST_ENTROPY_BONUS, _LAST_ENTROPY_BONUS = 0.004, 0.012, 0.003
# The columns of a decision. The first two are its first row of features, and the row chosen.
_START, _CHOSEN, _SEAT, _LOST, _AGAINST, _COLUMNS = range(6)


@compiled
def _deal(game: Ints) -> None:
    game[:CHANCE] = 0
    size = _TABLE_SIZES[kernel.random_below(game, len(_TABLE_SIZES))]
    game[STILL_IN], game[LOSER] = (1 << size) - 1, NOBODY
    game[kernel.UNSEEN], game[kernel.FIRST_TRICK] = kernel.PACK, 1
    game[kernel.POWER_ALWAYS] = kernel.random_below(game, 4) == 0
    pack = kernel.PACK
    for dealt in range(52):
        card = kernel.random_card(game, pack)
        pack ^= 1 << card
        game[HAND + dealt % size] |= 1 << card
        if card == kernel.ACE_OF_SPADES:
            game[TURN] = dealt % size


@compiled
def _play_batch(
    game: Ints, weights: Floats, scratch: Floats, rows: Floats, shares: Floats, decisions: Ints
) -> tuple[int, int]:
    """Play a batch of games, note every choice, and say how many rows and decisions there are."""
    filled = decided = 0
    for _ in range(_GAMES_A_BATCH):
        _deal(game)
        first, against = decided, _OPPONENTS[kernel.random_below(game, len(_OPPONENTS))]
        learner = kernel.random_below(game, count(game[STILL_IN]))
        while game[LOSER] == NOBODY and decided - first < _LONGEST_GAME:
            if game[DRAWABLE]:
                kernel.draw(game, kernel.random_card(game, game[DRAWABLE]))
            if against != _ITSELF and game[TURN] != learner:
                if not game[STILL_IN] >> learner & 1:
                    break
                at_random = kernel.random_card(game, kernel.playable(game))
                kernel.play(game, at_random if against == _RANDOM else counted_card(game, 10))
                continue
            cards = kernel.distinct_choices(game)
            card = network.learned_card(game, weights, scratch, 1.0)
            if count(cards) > 1:
                decisions[decided, _START], decisions[decided, _SEAT] = filled, game[TURN]
                decisions[decided, _CHOSEN] = filled + count(cards & ((1 << card) - 1))
                decided += 1
                for choice in range(count(cards)):
                    for column in range(OF_TABLE):
                        rows[filled, column] = scratch[network.TABLE, column]
                    for column in range(OF_CARD):
                        rows[filled, OF_TABLE + column] = scratch[network.CHOICES + choice, column]
                    shares[filled] = scratch[network.SHARES, choice]
                    filled += 1
            kernel.play(game, card)
        # Those who go round in circles all lose.
        losers = game[STILL_IN] if game[LOSER] == NOBODY else 1 << game[LOSER]
        for decision in range(first, decided):
            decisions[decision, _LOST] = losers >> decisions[decision, _SEAT] & 1
            decisions[decision, _AGAINST] = against
    return filled, decided


class _Learner:
    """A network of the shape in `network.py`, with its gradient and Adam's running means."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = rng.normal(0, 0.18, (network.ROWS, LANES)).astype(np.float32)
        self.weights[FIRST_BIAS:] *= 0.1
        self.gradient, self.mean, self.square = (np.zeros_like(self.weights) for _ in range(3))
        self.steps = 0

    def forward(self, inputs: Floats) -> Floats:
        weights, self.inputs = self.weights, inputs
        self.first = np.maximum(inputs @ weights[:INPUTS] + weights[FIRST_BIAS], 0)
        second = self.first @ weights[SECOND_LAYER:FIRST_BIAS] + weights[SECOND_BIAS]
        self.second = np.maximum(second, 0)
        return np.asarray(self.second @ weights[OUTPUT], np.float32)

    def backward(self, slopes: Floats) -> None:
        weights, gradient, ones = self.weights, self.gradient, np.ones_like(slopes)
        second = np.outer(slopes, weights[OUTPUT]) * (self.second > 0)
        first = second @ weights[SECOND_LAYER:FIRST_BIAS].T * (self.first > 0)
        gradient[OUTPUT] += slopes @ self.second
        gradient[SECOND_BIAS] += ones @ second
        gradient[SECOND_LAYER:FIRST_BIAS] += self.first.T @ second
        gradient[FIRST_BIAS] += ones @ first
        gradient[:INPUTS] += self.inputs.T @ first

    def step(self, size: float) -> None:
        self.steps += 1
        self.mean += 0.1 * (self.gradient - self.mean)
        self.square += 0.005 * (self.gradient**2 - self.square)
        spread = np.sqrt(self.square / (1 - 0.995**self.steps)) + 1e-6
        self.weights -= size * self.mean / (1 - 0.9**self.steps) / spread
        self.gradient[:] = 0


@dataclass(frozen=True)
class _Batch:
    rows: Floats
    shares: Floats
    decisions: Ints

    def teach(self, policy: _Learner, critic: _Learner, entropy_bonus: float) -> None:
        starts, lost = self.decisions[:, _START], self.decisions[:, _LOST]
        sizes = np.diff(starts, append=len(self.rows))
        # The baseline must not know the choice, so it is shown the first card's features,
        # with the kind of opponent in place of the last two.
        seen, against = self.rows[starts], self.decisions[:, _AGAINST]
        seen[:, -2], seen[:, -1] = against == _COUNTERS, against == _RANDOM
        expected = 1 / (1 + np.exp(-critic.forward(seen)))
        surprise = (lost - expected).astype(np.float32)
        critic.backward(-surprise)
        surprise[against == _RANDOM] *= _WEIGHT_AGAINST_RANDOM
        slopes = -self.shares * np.repeat(surprise, sizes)
        slopes[self.decisions[:, _CHOSEN]] += surprise
        terms = self.shares * np.log(self.shares + 1e-12)
        slopes += entropy_bonus * (
            terms - self.shares * np.repeat(np.add.reduceat(terms, starts), sizes)
        )
        policy.forward(self.rows)
        policy.backward(slopes)


def train(games: int, seed: int, path: Path) -> None:
    rng = np.random.default_rng(seed)
    policy, critic = _Learner(rng), _Learner(rng)
    game, scratch = np.zeros(SLOTS, np.int64), network.new_scratch()
    game[CHANCE] = rng.integers(2**62)
    most = _GAMES_A_BATCH * _LONGEST_GAME
    rows, shares = np.zeros((most * LANES, INPUTS), np.float32), np.zeros(most * LANES, np.float32)
    decisions = np.zeros((most, _COLUMNS), np.int64)
    steps = max(1, games // (_GAMES_A_BATCH * _BATCHES_A_STEP))
    for step in range(1, steps + 1):
        left = 1 - (step - 1) / steps
        bonus = _LAST_ENTROPY_BONUS + (_FIRST_ENTROPY_BONUS - _LAST_ENTROPY_BONUS) * left
        for _ in range(_BATCHES_A_STEP):
            filled, decided = _play_batch(game, policy.weights, scratch, rows, shares, decisions)
            _Batch(rows[:filled], shares[:filled], decisions[:decided]).teach(policy, critic, bonus)
        policy.step(_FIRST_STEP * left)
        critic.step(_FIRST_STEP * left)
        if step % 100 == 0 or step == steps:
            np.savetxt(path, policy.weights, fmt="%.4f")
            print(f"step {step} of {steps}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=8_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    train(options.games, options.seed, options.file)
