import json
from collections import Counter
from itertools import product
from random import Random, SystemRandom

import pytest
from hypothesis import given, settings

from games import engine
from games.engine import Action, Happened, Move, Power, Rules, TakeCards, view_for
from games.engine.cards import PACK
from games.engine.record import record_from_json, record_to_json
from games.engine.snapshot import state_from_json, state_to_json
from games.engine.state import cards_in
from tests.support.games import any_game, random_game, states_of, with_hidden_cards_shuffled

EVERY_TABLE = list(product(range(3, 9), Power, TakeCards, (False, True)))


@pytest.mark.parametrize(("players", "power", "take_cards", "hide_ace"), EVERY_TABLE)
def test_cards_are_conserved_and_one_bhaabi_is_left(players, power, take_cards, hide_ace):
    for seed in range(3):
        states = states_of(random_game(Rules(power, take_cards, hide_ace), players, Random(seed)))
        for state in states:
            everywhere = [*sum(state.hands, ()), *state.discards, *cards_in(state.trick)]
            assert sorted(everywhere) == sorted(PACK)
        last = states[-1]
        assert sorted(last.outcome.order) == list(range(players))
        assert last.still_in == (last.outcome.bhaabi,)
        assert last.outcome.order == (*last.away, last.outcome.bhaabi, *last.dropped[::-1])


@given(any_game)
@settings(max_examples=60)
def test_a_record_and_a_snapshot_each_come_back_from_json_the_same(record):
    reread = record_from_json(json.loads(json.dumps(record_to_json(record))))
    assert states_of(reread) == states_of(record)
    for state in states_of(record)[::-3]:
        assert state_from_json(json.loads(json.dumps(state_to_json(state)))) == state


@given(any_game)
@settings(max_examples=40)
def test_a_view_does_not_depend_on_hidden_cards_nor_on_hidden_counts(record):
    rng = Random(0)
    for state in states_of(record):
        for seat in (state.turn, rng.randrange(len(state.hands)), None):
            for counts in (True, False):
                twin = with_hidden_cards_shuffled(state, seat, rng, keep_counts=counts)
                seen = view_for(state, seat, show_counts=counts)
                assert view_for(twin, seat, show_counts=counts) == seen


@given(any_game)
@settings(max_examples=40)
def test_events_name_only_cards_that_were_played_face_up(record):
    face_up = set()
    for move, (_, events) in zip(record.moves, record.steps(), strict=True):
        if move.action is Action.PLAY:
            face_up = {*face_up, move.card}
        assert {card for event in events for card in event.cards} <= face_up
        if any(event.kind in (Happened.WON_TRICK, Happened.PICKED_UP) for event in events):
            face_up = set()


@given(any_game)
@settings(max_examples=15)
def test_a_view_offers_exactly_the_legal_cards_and_explains_the_others(record):
    for state in states_of(record)[:-1]:
        for seat in state.still_in:
            view = view_for(state, seat)
            for card in view.hand:
                refusal = engine.refusal_of(state, Move(seat, Action.PLAY, (card,)))
                assert refusal == (None if card in view.playable else view.why_not_playable)


@pytest.mark.parametrize("players", range(3, 9))
def test_the_extra_cards_go_to_the_dealers_left(players):
    for dealer in range(players):
        hands = engine.deal(Rules(), players, dealer).hands
        sizes = [len(hands[(dealer + step) % players]) for step in range(1, players + 1)]
        assert sizes == [52 // players + (n < 52 % players) for n in range(players)]


def test_deals_use_the_operating_systems_randomness_and_are_even():
    assert isinstance(engine.deal.__defaults__[0], SystemRandom)
    rng = Random(1)
    leaders = Counter(engine.deal(Rules(), 4, 0, rng).leader for _ in range(2000))
    assert all(430 < times < 570 for times in leaders.values())
