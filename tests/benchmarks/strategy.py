"""Measures each tip of the strategy page in the arena, and rewrites the page's figures."""

import json

from games.bots.matches import play_match
from games.guide.strategy import ADVICE, FIGURES, match_for

GAMES, SEED = 4000, 20261231
# A test plays these again, and so notices when the figures are out of date.
FIRST_GAMES = 8


def fingerprint(games):
    return [len(played.record["moves"]) for played in games[:FIRST_GAMES]]


def measure():
    losses, first = {}, {}
    for name in ADVICE:
        games = list(play_match(match_for(name, SEED), GAMES))
        losses[name], first[name] = sum(each.loser == 0 for each in games), fingerprint(games)
    lengths = {name: " ".join(map(str, moves)) for name, moves in first.items()}
    figures = {"games": GAMES, "seed": SEED, "losses": losses, "first_games_moves": lengths}
    FIGURES.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")
    return {name: round(lost / GAMES, 3) for name, lost in losses.items()}
