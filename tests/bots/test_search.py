from dataclasses import replace
from itertools import product
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from games.bots import POLICIES, choose_move, helper, thinking
from games.bots.arena import play_recorded
from games.bots.roster import SEARCHING, chooser_named
from games.bots.search.kernel import CARELESS
from games.bots.search.position import position_of
from games.bots.search.reading import read_opponents
from games.engine import Action, Phase, Rules, TakeCards, view_for
from tests.support.games import (
    after,
    any_game,
    any_rules,
    position,
    with_hidden_cards_shuffled,
)

pytestmark = pytest.mark.usefixtures("compiled_search")


@pytest.mark.parametrize("bot", SEARCHING)
@given(record=any_game, counts=st.booleans())
@settings(max_examples=12)
def test_moving_hidden_cards_about_changes_no_decision(bot, record, counts):
    history, chooser = [], chooser_named(bot)
    for number, (state, events) in enumerate(record.steps()):
        history += events
        if state.phase is Phase.PLAY and number % 6 == 0:
            other = with_hidden_cards_shuffled(
                state, state.turn, Random(number), keep_counts=counts
            )
            moves = [
                choose_move(chooser, view_for(s, s.turn, show_counts=counts), history, Random(7))
                for s in (state, other)
            ]
            assert moves[0] == moves[1]
            assert engine.refusal_of(state, moves[0]) is None


@given(any_rules, st.integers(3, 8), st.integers(0, 10**6), st.booleans())
@settings(max_examples=10)
def test_searching_bots_finish_any_game_without_going_round(rules, players, seed, counts):
    rng = Random(seed)
    bots = [chooser_named(SEARCHING[seat % 2]) for seat in range(players)]
    record, _ = play_recorded(engine.deal(rules, players, 0, rng), bots, rng, show_counts=counts)
    assert max(state.pickups_in_a_row for state, _ in record.steps()) < 50


@pytest.mark.parametrize("bot", SEARCHING)
def test_it_stays_low_before_a_known_void(bot):
    setup = position("9H 2C 3C", "3H 4H KH 5C", "AD 6C 7C", "8C 9C 5H")
    state, history = after(setup, "0 9H, 1 4H, 2 AD, 0 4H")
    assert chooser_named(bot)(view_for(state, 1, show_counts=True), history, Random(0)) == "3H"


@pytest.mark.parametrize("bot", SEARCHING)
@pytest.mark.parametrize("mode", [TakeCards.ASK, TakeCards.FREE])
def test_it_asks_for_or_takes_cards_sometimes_and_only_legally(bot, mode):
    """Against a run of seeded games, until the first time that it does."""
    chooser, wanted = chooser_named(bot), Action(mode.replace("free", "take"))
    for seed in range(400):
        rng = Random(seed)
        setup = engine.deal(Rules(take_cards=mode), 3, 0, rng)
        record, _ = play_recorded(setup, [chooser, *[POLICIES["steady"]] * 2], rng)
        if wanted in {move.action for move in record.moves}:
            return
    pytest.fail("it never did")


def a_turn():
    state = engine.start(engine.deal(Rules(hide_ace=True), 4, 0, Random(1)))
    view = view_for(replace(state, first_trick=False), state.turn, show_counts=True)
    return view, (), Random(0)


def test_a_helper_thinks_in_another_process_and_is_replaced_when_it_dies():
    expert = thinking.by_search("expert", wait=helper.LONGEST_START)
    first = expert(*a_turn())
    helper.QUICK.process.kill()
    helper.QUICK.process.wait()
    with pytest.raises(helper.StartingError):
        thinking.by_search("expert")(*a_turn())
    assert expert(*a_turn()) == first


@pytest.mark.parametrize(
    ("function", "argument", "why"),
    [
        ("time:sleep", 600, "late, or died"),
        ("os:_exit", 1, "late, or died"),
        ("math:log", 0, "raised"),
    ],
)
def test_a_late_dead_or_failing_call_is_an_error_and_the_next_one_works(function, argument, why):
    with pytest.raises(helper.HelperError, match=why):
        helper.QUICK.call(function, argument, wait=helper.LONGEST_START, limit=1)
    assert helper.QUICK.call("math:sqrt", 9, wait=helper.LONGEST_START, limit=60) == 3


def test_a_helper_ends_with_its_parent():
    helper.QUICK.call("math:sqrt", 9, wait=helper.LONGEST_START, limit=60)
    helper.QUICK.process.stdin.close()
    assert helper.QUICK.process.wait(60) == 0


def test_expert_tells_random_players_from_careful_ones():
    chances = {"random": [], "steady": []}
    for seed, (bot, found) in product(range(15), chances.items()):
        rng = Random(seed)
        record, _ = play_recorded(engine.deal(Rules(), 4, 0, rng), [POLICIES[bot]] * 4, rng)
        so_far = replace(record, moves=record.moves[:36])
        state, history = so_far.last_state(), so_far.history()
        view = view_for(state, state.turn, show_counts=True)
        guess = position_of(view, history, rng)
        read_opponents(guess, view, history)
        found += [guess.game[CARELESS + seat] for seat in view.others_in]
    assert mean(chances["steady"]) < 15 < 30 < mean(chances["random"])
