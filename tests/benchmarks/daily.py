"""How much skill matters in the daily deal's hands, and what it costs to pick one."""

import time
from random import Random
from statistics import median

from games.bots import POLICIES
from games.bots.arena import count_losses
from games.bots.daily import opponent, picking
from games.bots.daily.picking import Candidate
from games.bots.daily.replies import gets_away
from games.bots.roster import CAN_SEARCH, chooser_named
from games.engine.rules import USUAL_RULES

PICKED, TRIES = 30, 40
UNPICKED, UNPICKED_TRIES = 400, 1
RIVAL_DEALS = 200


def percent(part, whole):
    return round(100 * part / whole, 1)


def tried_afresh(candidates, tries, rng):
    """The tries that picked a deal flatter it, so none of them is counted."""
    fresh = [Candidate(each.setup, each.seed) for each in candidates]
    for candidate in fresh:
        candidate.try_out(tries, rng)
    games = tries * len(fresh)
    return fresh, {
        "deals": len(fresh),
        "games each": games,
        "good escapes, %": percent(sum(each.good_escapes for each in fresh), games),
        "careless escapes, %": percent(sum(each.careless_escapes for each in fresh), games),
    }


def measure():
    rng, picked, seconds = Random(21), [], []
    for _ in range(PICKED):
        started = time.process_time()
        picked.append(picking.pick(rng=rng))
        seconds.append(round(time.process_time() - started, 1))
    fresh, figures = tried_afresh(picked, TRIES, rng)
    figures["gaps, points"] = sorted(percent(each.gap, TRIES) for each in fresh)
    figures["CPU seconds a pick"] = [min(seconds), median(seconds), max(seconds)]
    if CAN_SEARCH:
        expert = chooser_named("expert")
        escapes = (gets_away(each.setup, each.seed, expert, Random(0)) for each in picked)
        figures["expert escapes"] = sum(escapes)
    unpicked = [Candidate.dealt(rng) for _ in range(UNPICKED)]
    table = [opponent.choose_card, *[POLICIES["steady"]] * 3]
    losses = count_losses(table, USUAL_RULES, RIVAL_DEALS, seed=21)[0]
    return {
        "picked": figures,
        "unpicked": tried_afresh(unpicked, UNPICKED_TRIES, rng)[1],
        "opponent loses against steady, %": percent(losses, 4 * RIVAL_DEALS),
    }
