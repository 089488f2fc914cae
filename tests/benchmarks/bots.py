"""The share of games that one bot loses against copies of another. It takes over an hour of CPU."""

from games.bots.matches import Match, Tally, play_match
from games.engine import PRESETS, Rules

# Nothing was tuned on this seed.
SEED = 20261225
# The bot, its opponent, the players, the games and any preset.
MATCHES = [
    *[("expert", opponent, 4, 4000, "") for opponent in ("strong", "baseline", "random")],
    *[
        (bot, other, 4, 4000, "")
        for bot in ("strong", "steady")
        for other in ("baseline", "random")
    ],
    *[
        ("expert", opponent, players, 240, preset)
        for opponent in ("strong", "baseline")
        for players, preset in ((3, ""), (6, ""), (8, ""), (4, "classic"))
    ],
]


def measure():
    figures = {}
    for bot, opponent, players, games, preset in MATCHES:
        match = Match((bot, *[opponent] * (players - 1)), PRESETS.get(preset, Rules()), SEED)
        tally = Tally(match.bots)
        for played in play_match(match, games):
            tally.add(played)
        found = tally.as_json()
        name = f"{bot} against {opponent}, {players} players {preset}".strip()
        figures[name] = found["bots"][0] | {"games": games, "longest_game": found["longest_game"]}
    return figures
