"""How often a real hint or verdict finds a fact to give, and whether each fact is true."""

from collections import Counter
from random import Random

from games import engine
from games.bots import POLICIES
from games.bots.arena import play_recorded
from games.bots.knowledge import knowledge_of
from games.bots.reasons import Why, reason_against, reason_for
from games.bots.search import expert
from games.bots.search.judging import judge
from games.engine import Action, view_for
from tests.bots.checking import is_true, voids_in
from tests.bots.sweeping import check_games
from tests.support.games import EVERY_RULES, states_of

SEED = 20261230
TURNS_A_GAME = 16
# True of nearly any card, so they teach the least.
BARE_COUNTS = {
    Why.BEATEN_BY,
    Why.TAKES_FEW,
    Why.SHORTER_SUIT,
    Why.KEEPS_THE_LOWER,
    Why.KEEPS_THE_STRONGER,
}


def advice(seed):
    """Turns with a choice, among bots that make mistakes: the hint, the card and any better one."""
    for number, rules in enumerate(EVERY_RULES):
        rng, players, counts = (
            Random(f"{seed} {number}"),
            (4, 3, 4, 5, 4, 6, 8)[number % 7],
            number % 5 > 0,
        )
        setup = engine.deal(rules, players, 0, rng)
        record, _ = play_recorded(setup, [POLICIES["careless"]] * players, rng)
        turns, history = [], ()
        for state, move, (_, events) in zip(
            states_of(record), record.moves, record.steps(), strict=False
        ):
            view = view_for(state, move.seat, show_counts=counts)
            if move.action is Action.PLAY and len(view.playable) > 1:
                turns.append((state, view, history, move.card))
            history += events
        for state, view, history, card in rng.sample(turns, min(len(turns), TURNS_A_GAME)):
            better = judge(view, history, card, seed).better
            yield (
                state,
                view,
                history,
                expert.choose(view, history, rng),
                card,
                better and better.card,
            )


def tally(turns):
    figures = {}
    for state, view, history, hint, played, better in turns:
        found = {"hints": reason_for(view, history, hint)}
        if better:
            found["verdicts"] = reason_against(view, history, played, better)
        voids = voids_in(knowledge_of(view, history))
        for kind, reason in found.items():
            for name in (kind, *[f"{kind} with two left"] * (len(view.others_in) == 1)):
                count = figures.setdefault(name, Counter())
                count["all"] += 1
                count["no fact"] += reason is None
                count["a bare count"] += bool(reason) and reason.why in BARE_COUNTS
                count["false"] += bool(reason) and not is_true(reason, state, voids)
    return figures


def measure():
    return {"advice": tally(advice(SEED)), "checked": check_games(range(SEED, SEED + 135), 20)}
