"""Rules 22 to 24 over seeded random games, and the format of their records."""

import json
from dataclasses import replace
from random import Random

import pytest

from games import engine
from games.engine import (
    OPTIONS,
    Action,
    Ending,
    FirstDiscard,
    Happened,
    Power,
    Refusal,
    Rules,
    Setup,
    view_for,
)
from games.engine.cards import PACK, of_suit, rank_of
from games.engine.record import Record, record_from_json, record_to_json
from games.engine.snapshot import state_from_json, state_to_json
from tests.support.games import EVERY_RULES, after, position, random_move, states_of

HIGHEST = Rules(first_discard=FirstDiscard.HIGHEST)


def short_games(rules, count):
    """From a few cards each, so that the last two and their draws come up often."""
    rng = Random(22)
    for _ in range(count):
        cards = rng.sample(PACK[:26], 8)
        setup = Setup(rules, tuple(tuple(cards[seat::4]) for seat in range(4)), 0)
        state, moves = engine.start(setup), []
        while not state.outcome:
            moves.append(random_move(state, rng))
            state, _ = engine.apply(state, moves[-1])
        yield Record(setup, tuple(moves))


def test_nobody_draws_and_an_empty_hand_loses_only_when_all_run_out_together():
    endings = set()
    for record in short_games(Rules(Power.NEVER), 150):
        assert Happened.HAS_POWER not in {event.kind for event in record.history()}
        last = record.last_state()
        if last.outcome.ending is Ending.LAST_IN:
            ran_out = not last.hands[last.outcome.bhaabi]
            assert not ran_out or last.last_trick.winner == last.outcome.bhaabi
            endings.add(ran_out)
    assert endings == {True, False}


@pytest.mark.parametrize("power", [Power.LAST_TWO, Power.ALWAYS])
def test_the_shoot_out_changes_nothing_until_a_drawn_card_meets_a_tochoo_with_two_in(power):
    shot = 0
    for record in short_games(Rules(power), 150):
        state = engine.start(replace(record.setup, rules=Rules(power, shoot_out=True)))
        drawn = None
        for move, (plain, events) in zip(record.moves, record.steps(), strict=True):
            two_in, lead = len(state.still_in) == 2, state.trick[:1]
            state, _ = engine.apply(state, move)
            assert state_from_json(json.loads(json.dumps(state_to_json(state)))) == state
            if events[0].kind is Happened.TOCHOO and two_in and lead == (drawn,):
                assert (state.outcome.bhaabi, state.outcome.ending) == (drawn[0], Ending.SHOOT_OUT)
                shot += 1
                break
            assert replace(state, rules=plain.rules) == plain
            if move.action is Action.DRAW:
                drawn = (move.seat, move.card)
            elif not state.trick and move.action in (Action.PLAY, Action.DROP):
                drawn = None
    assert shot > 10


def test_the_shoot_out_counts_who_is_in_as_the_trick_ends():
    setup = position("AH", "2H 6C", "KH 7C", power=Power.ALWAYS, shoot_out=True)
    state, _ = after(setup, "0 AH, 1 2H, 2 KH, 0 draw 9S, 0 9S, 1 drop 6C, 2 7C")
    assert state.outcome == (0, (2, 0, 1), Ending.SHOOT_OUT)


def test_with_no_spade_the_first_trick_takes_exactly_the_highest_rank():
    rng, without_spades = Random(24), 0
    for _ in range(100):
        state = engine.start(engine.deal(HIGHEST, 8, 0, rng))
        while state.first_trick:
            view = view_for(state, state.turn)
            if not of_suit(view.hand, "S"):
                top = max(map(rank_of, view.hand))
                assert set(view.playable) == {c for c in view.hand if rank_of(c) == top}
                assert view.why_not_playable is Refusal.FIRST_TRICK_HIGHEST
                without_spades += 1
            state, _ = engine.apply(state, engine.Move(state.turn, Action.PLAY, view.playable[:1]))
        assert view_for(state, state.turn).playable == state.hands[state.turn]
    assert without_spades > 50


def test_only_a_game_under_a_house_rule_is_written_as_format_2():
    for rules in EVERY_RULES:
        record = Record(engine.deal(rules, 4, 0, Random(1)))
        written = json.loads(json.dumps(record_to_json(record)))
        is_house = rules.power == "never" or rules.shoot_out or rules.first_discard == "highest"
        keys = list(OPTIONS) if is_house else ["power", "take_cards", "hide_ace"]
        assert (written["format"], list(written["rules"])) == (2 if is_house else 1, keys)
        assert record_from_json(written) == record
        assert record_from_json(written | {"format": 2}) == record


def test_an_option_with_no_effect_is_off():
    assert replace(HIGHEST, hide_ace=True) == Rules(hide_ace=True)
    assert Rules(Power.NEVER, shoot_out=True) == Rules(Power.NEVER)


def test_a_snapshot_from_before_the_house_rules_plays_on_to_the_same_end():
    for record in short_games(Rules(), 20):
        states = states_of(record)
        for played, state in enumerate(states):
            stored = json.loads(json.dumps(state_to_json(state)))
            del stored["lead_was_drawn"]
            state = state_from_json(stored)
            for move in record.moves[played:]:
                state, _ = engine.apply(state, move)
            assert state.outcome == states[-1].outcome
