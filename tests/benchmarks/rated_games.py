"""The games on which `ratings` and `ladder` work. A seed and a number name each one."""

from functools import cache
from random import Random
from typing import NamedTuple

from games.bots import POLICIES, with_slips
from games.bots.arena import play_game
from games.bots.matches import Match, play_numbered
from games.engine import Rules, Setup, TakeCards, deal
from games.engine.record import record_from_json
from games.ratings.matching import ladder_rivals
from games.ratings.skill import anchored

SEED = 20261230
# Each is `steady` playing a larger share of its cards at random, so their true order is known.
SLIPPERS = [with_slips(POLICIES["steady"], number / 19) for number in range(20)]
# Weakest first. These only choose who meets whom, so that new anchors repeat the same games.
SEATED_AS = {
    "random": 19.4,
    "careless": 24.3,
    "baseline": 25.0,
    "casual": 28.4,
    "steady": 31.4,
    "strong": 33.6,
    "expert": 34.7,
}


class Result(NamedTuple):
    players: tuple
    setup: Setup
    # Seats, with the loser last.
    order: tuple[int, ...]


@cache
def slippers_game(series, number):
    rng = Random(f"{SEED} {series} {number}")
    players = tuple(rng.sample(range(len(SLIPPERS)), 4))
    setup = deal(Rules(take_cards=TakeCards.OFF), 4, rng.randrange(4), rng)
    return Result(players, setup, play_game(setup, [SLIPPERS[p] for p in players], rng).order)


@cache
def ladder_round(number):
    """As on a site: one bot and three near it play one deal in every rotation."""
    rng, others = Random(f"{SEED} ladder {number}"), dict(SEATED_AS)
    first = list(others)[number % len(others)]
    rivals = ladder_rivals(anchored(others.pop(first)).points, others, rng)
    match = Match((first, *rivals), Rules(), rng.getrandbits(60))
    return [
        Result(tuple(record["bots"]), record_from_json(record).setup, record["order"])
        for record in (play_numbered(match, game).record for game in range(4))
    ]
