"""Goes through seeded games, checking all that a seat is told against the real hands."""

from collections import Counter
from random import Random

from games.bots.knowledge import knowledge_of
from games.bots.reasons import reason_against, reason_for
from games.engine import Action, Phase, view_for
from games.engine.cards import PACK
from games.engine.record import Record
from tests.bots.checking import is_true, seeded_game, some_moments, twin_of, voids_in


def check_knowledge(knowledge, state):
    for seat, holding in knowledge.seats.items():
        assert set(holding.known) <= set(state.hands[seat]) <= set(holding.possible)
    assert set(knowledge.out) <= {card for seat in knowledge.seats for card in state.hands[seat]}
    assert knowledge.is_blurred or set(knowledge.gone) <= set(state.discards)


def check_games(seeds, most_turns):
    told = Counter()
    for seed in seeds:
        rng, record = Random(seed), seeded_game(seed)
        # A game that starts from a position always has its counts on.
        counts = seed % 4 > 0 or sum(map(len, record.setup.hands)) < len(PACK)
        for move, state, history in some_moments(record, rng, most_turns):
            anyone = rng.choice([None, *range(len(state.hands))])
            check_knowledge(
                knowledge_of(view_for(state, anyone, show_counts=counts), history), state
            )
            view = view_for(state, state.turn, show_counts=counts)
            if state.phase is not Phase.PLAY:
                continue
            knowledge = knowledge_of(view, history)
            voids = voids_in(knowledge)
            pair = rng.sample(view.playable, min(2, len(view.playable)))
            takes = sorted(view.actions & {Action.ASK, Action.TAKE})
            reasons = [reason_for(view, history, choice) for choice in (*pair, *takes)]
            if pair[1:]:
                reasons += [reason_against(view, history, *two) for two in (pair, pair[::-1])]
            so_far = Record(record.setup, record.moves[:move])
            twin = twin_of(so_far, state.turn, rng) if rng.random() < 0.08 else None
            for world in filter(None, [state, twin]):
                check_knowledge(knowledge, world)
                for reason in filter(None, reasons):
                    assert is_true(reason, world, voids), (seed, move, reason)
            if twin and twin != state:
                assert (
                    reason_for(view_for(twin, twin.turn, show_counts=counts), history, pair[0])
                    == reasons[0]
                )
                told["twins"] += 1
            told.update(["positions", *(reason and reason.why for reason in reasons)])
    return told
