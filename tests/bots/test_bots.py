from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from games.bots import POLICIES, choose_move
from games.bots.arena import count_losses, play_game
from games.bots.memory import recall
from games.bots.odds import Odds
from games.engine import Action, FirstDiscard, Rules, TakeCards, view_for
from games.engine.cards import suit_of
from tests.bots.deals import NINE_HIGH
from tests.support.games import after, any_game, any_rules, position


def move_of(bot, setup, script="", seat=None):
    state, history = after(setup, script)
    view = view_for(state, state.turn if seat is None else seat, show_counts=True)
    return choose_move(POLICIES[bot], view, history, Random(0))


@pytest.mark.parametrize(
    ("hands", "script", "card"),
    [
        (("3C 3H 3D 9S", "2S", "4S"), "", "3H"),
        (("9H", "2H 8H KH", "3H"), "0 9H", "8H"),
        (("2H", "8H KH", "3H"), "0 2H", "8H"),
        (("2H", "3H", "8H KH"), "0 2H, 1 3H", "KH"),
        (("2H", "KC KD 3S", "3H"), "0 2H", "KD"),
    ],
)
def test_baseline_is_the_stated_yardstick(hands, script, card):
    assert move_of("baseline", position(*hands), script).card == card


def test_baseline_plays_its_highest_to_the_first_trick():
    setup = engine.deal(Rules(), 4, 0, Random(5))
    spades = [card for card in setup.hands[(setup.leader + 1) % 4] if suit_of(card) == "S"]
    assert move_of("baseline", setup, f"{setup.leader} AS").card == spades[-1]


@pytest.mark.parametrize("bot", POLICIES)
def test_a_bot_takes_any_offer_to_get_away(bot):
    asking = position("QH 5C", "2H 6C", "3D 7C", take_cards=TakeCards.ASK)
    assert move_of(bot, asking, "0 ask").action is Action.GIVE
    two_left = position("AH 2C", "2H 3C", "4C", leader=2)
    assert move_of(bot, two_left, "2 4C, 0 2C, 1 3C, 0 offer", seat=1).action is Action.ACCEPT


def test_steady_sheds_a_high_card_while_everyone_can_follow():
    setup = position("2H 4C", "3H 4H AH 5C", "5H 6H 7H 8H 6C")
    assert move_of("steady", setup, "0 2H").card == "AH"


def test_steady_remembers_a_void_and_stays_low_before_it():
    setup = position("9H 2C 3C", "3H 4H KH 5C", "AD 6C 7C", "8C 9C 5H")
    assert move_of("steady", setup, "0 9H, 1 4H, 2 AD, 0 4H").card == "3H"


@pytest.mark.parametrize("rule", FirstDiscard)
def test_a_highest_first_discard_shows_that_its_player_holds_nothing_higher(rule):
    state, history = after(position(*NINE_HIGH, first_discard=rule), "0 AS, 1 9H, 2 2S")
    view = view_for(state, 0, show_counts=True)
    odds, high = Odds(view, recall(view, history)), range(10, 15)
    has_no_high_club = odds.holds_none(1, "C", high), odds.holds_none(2, "C", high)
    if rule is FirstDiscard.HIGHEST:
        assert has_no_high_club == (1, 0)
    else:
        assert 0 < min(has_no_high_club) <= max(has_no_high_club) < 1
    assert odds.holds_none(1, "C") < 1


@given(any_game)
@settings(max_examples=60)
def test_nothing_a_bot_remembers_is_false(record):
    history = []
    for state, events in record.steps():
        history += events
        if state.outcome:
            break
        memory = recall(view_for(state, state.turn), history)
        for seat in state.clockwise_from(state.turn):
            assert memory.known[seat] <= set(state.hands[seat])
            unknown = set(state.hands[seat]) - memory.known[seat]
            if not any(state.draws):
                assert not {suit_of(card) for card in unknown} & memory.voids[seat]
                assert unknown <= set(memory.unseen)
                assert all(memory.allows(seat, card) for card in unknown)


@given(any_rules, st.integers(3, 8), st.integers(0, 10**6))
@settings(max_examples=40)
def test_bots_finish_a_legal_game_under_any_rules(rules, players, seed):
    rng = Random(seed)
    policies = [rng.choice(list(POLICIES.values())) for _ in range(players)]
    outcome = play_game(engine.deal(rules, players, 0, rng), policies, rng)
    assert len(outcome.order) == players


def test_steady_seldom_loses_to_three_baselines():
    policies = [POLICIES["steady"], *[POLICIES["baseline"]] * 3]
    losses = count_losses(policies, Rules(), deals=75, seed=4242)
    assert sum(losses) == 300
    assert losses[0] / 300 < 0.077
