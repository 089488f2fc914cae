"""The compiled rules and the endgame solver, held to the engine."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import engine
from games.bots.memory import likely_counts, recall
from games.bots.search import endgame, kernel, network
from games.bots.search.dealing import shuffle
from games.bots.search.judging import judge
from games.bots.search.playouts import learned_weights
from games.bots.search.position import BIT, bits_in, mask_of, position_of
from games.bots.search.training import _Learner, train
from games.engine import Action, Ending, FirstDiscard, Move, Phase, Power, Rules, view_for
from games.engine.cards import PACK
from tests.bots.deals import NINE_HIGH
from tests.support.games import EVERY_RULES, after, any_game, position, random_game, states_of

pytestmark = pytest.mark.usefixtures("compiled_search")


def true_game(state, history=()):
    game = position_of(view_for(state, state.turn, show_counts=True), history, Random(0)).game
    game[: len(state.hands)] = [mask_of(hand) for hand in state.hands]
    game[kernel.DISCARDS] = mask_of(state.discards)
    return game


def test_the_kernel_plays_as_the_engine_does_under_all_rules():
    rng = Random(0)
    endings = {
        play_in_both(rules, players, rng, rng.choice([0, 0, 97]))
        for rules in EVERY_RULES
        for players in (3, 3, 4, 4, 5, 6, 7, 8)
    }
    assert endings == {Ending.LAST_IN, Ending.THIRD_DRAW, Ending.SHOOT_OUT}


def play_in_both(rules, players, rng, pickups):
    state = engine.start(engine.deal(rules, players, 0, rng))
    game = true_game(state)
    while not state.outcome:
        assert (game[kernel.TURN], game[kernel.LOSER]) == (state.turn, kernel.NOBODY)
        assert list(game[:players]) == [mask_of(hand) for hand in state.hands]
        assert game[kernel.STILL_IN] == sum(1 << seat for seat in state.still_in)
        if not state.pickups_in_a_row:  # Brings a stalemate within reach.
            state, game[kernel.PICKUPS] = replace(state, pickups_in_a_row=pickups), pickups
        assert game[kernel.PICKUPS] == state.pickups_in_a_row
        view = view_for(state, state.turn)
        if state.phase is Phase.DRAW:
            assert game[kernel.DRAWABLE] == mask_of(state.drawable)
            move = engine.random_draw(state, rng)
            kernel.draw(game, BIT[move.card])
        elif Action.TAKE in view.actions and rng.random() < 0.05:
            move = Move(state.turn, Action.TAKE)
            kernel.take(game)
        else:
            assert (game[kernel.DRAWABLE], kernel.playable(game)) == (0, mask_of(view.playable))
            move = Move(state.turn, Action.PLAY, (rng.choice(view.playable),))
            kernel.play(game, BIT[move.card])
        state, _ = engine.apply(state, move)
    assert game[kernel.LOSER] == state.outcome.bhaabi
    return state.outcome.ending


@given(st.sets(st.sampled_from(PACK)), st.sets(st.sampled_from(PACK)))
def test_twins_are_cards_with_no_live_card_between(mine, others):
    live = [card for card in PACK if card in mine | others]
    twins = {a for a, b in pairwise(live) if {a, b} <= mine and a[1] == b[1]}
    assert kernel.without_twins(mask_of(mine), mask_of(live)) == mask_of(mine - twins)


@given(any_game)
@settings(max_examples=25)
def test_every_guessed_deal_fits_what_was_seen(record):
    history = []
    for state, events in record.steps():
        history += events
        if state.phase is not Phase.PLAY or (state.dropped and any(state.draws)):
            continue
        view = view_for(state, state.turn, show_counts=True)
        guess, memory = position_of(view, history, Random(1)), recall(view, history)
        shuffle(guess.game, guess.hidden, guess.odds, 50)
        hands = [int(hand) for hand in guess.game[: view.players]]
        assert hands[state.turn] == mask_of(view.hand)
        assert [hands[seat].bit_count() for seat in state.still_in] == [
            view.counts[seat] for seat in state.still_in
        ]
        assert sum(hands) == mask_of(c for seat in state.still_in for c in state.hands[seat])
        for seat in view.others_in:
            known = mask_of(memory.known[seat])
            assert hands[seat] & known == known
            assert not hands[seat] & ~known & int(guess.game[kernel.VOID + seat])
        if view.players == 4 and not state.dropped:
            worked_out = likely_counts(view, history, memory)
            assert all(worked_out[seat] == view.counts[seat] for seat in view.others_in)


def test_guesses_and_playouts_learn_from_a_highest_first_discard():
    setup = position(*NINE_HIGH, first_discard=FirstDiscard.HIGHEST)
    state, history = after(setup, "0 AS, 1 9H, 2 2S")
    guess = position_of(view_for(state, 0, show_counts=True), history, Random(0))
    high = mask_of(card for card in PACK if card[0] in "TJQKA")
    for _ in range(50):
        shuffle(guess.game, guess.hidden, guess.odds, 100)
        assert not guess.game[kernel.HAND + 1] & high
    played_out = true_game(engine.start(setup))
    for card in ("AS", "9H", "2S"):
        kernel.play(played_out, BIT[card])
    assert played_out[kernel.VOID + 1] == guess.game[kernel.VOID + 1] == high | kernel.SPADES


def test_guesses_favour_no_holder():
    state = engine.start(engine.deal(Rules(hide_ace=True), 4, 0, Random(2)))
    guess = position_of(view_for(state, state.turn, show_counts=True), (), Random(0))
    holders = []
    for _ in range(3000):
        shuffle(guess.game, guess.hidden, guess.odds, 117)
        holders.append(guess.hidden[0, 1])
    assert sorted(np.bincount(holders, minlength=4) / 3000)[1:] == pytest.approx(
        [1 / 3] * 3, abs=0.04
    )


@cache
def chance_by_the_engine(state, seat):
    if state.outcome:
        return float(state.outcome.bhaabi == seat)
    drawing = state.phase is Phase.DRAW
    action = Action.DRAW if drawing else Action.PLAY
    cards = state.drawable if drawing else view_for(state, state.turn).playable
    after_each = [engine.apply(state, Move(state.turn, action, (card,)))[0] for card in cards]
    chances = [
        chance_by_the_engine(s if s.phase is Phase.DRAW else replace(s, last_trick=None), seat)
        for s in after_each
    ]
    return np.mean(chances) if drawing else (min if state.turn == seat else max)(chances)


@pytest.mark.parametrize("power", [Power.LAST_TWO, Power.NEVER])
@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_trying_every_line_in_the_engine(seed, power):
    rng = Random(seed)
    cards = rng.sample(PACK[:26] if seed % 2 else PACK, 6)
    state = engine.start(position(" ".join(cards[:3]), " ".join(cards[3:5]), cards[5], power=power))
    draws = (0, 0, 0) if power is Power.NEVER else (2, 2, 0)
    state = replace(state, hands=(*state.hands[:2], ()), away=(2,), draws=draws)
    state = replace(state, discards=(*state.discards, cards[5]))
    if seed % 3 == 0:
        state, _ = engine.apply(state, Move(0, Action.PLAY, (cards[0],)))
    check_solver(state)


@pytest.mark.parametrize("shoot_out", [False, True])
@pytest.mark.parametrize(
    "script", ["", ", 0 9H", ", 0 9H, 1 5H, 0 draw 3D", ", 0 9H, 1 5H, 0 draw 3D, 0 3D"]
)
def test_the_solver_knows_the_shoot_out_before_and_after_a_draw(script, shoot_out):
    setup = position("AS 9H", "2S 5H 2C 8C", "3S", shoot_out=shoot_out)
    state, _ = after(setup, f"0 AS, 1 2S, 2 3S{script}")
    check_solver(replace(state, draws=(state.draws[0] + 1, 2, 0)))


def test_the_coach_counts_on_no_draw_where_nobody_draws():
    risks = []
    for seed in range(25):
        record, history = random_game(Rules(Power.NEVER), 4, Random(seed)), []
        for state, events in record.steps():
            history += events
            view = view_for(state, state.turn, show_counts=True)
            if len(view.others_in) == 1 and view.playable and sum(view.counts) <= 5:
                card = view.playable[0]
                then, _ = engine.apply(state, Move(state.turn, Action.PLAY, (card,)))
                risks.append(judge(view, history, card, seed).risk)
                assert risks[-1] == chance_by_the_engine(then, state.turn)
    assert set(risks) == {0, 1}


def check_solver(state):
    playable = view_for(state, state.turn).playable
    after_each = [engine.apply(state, Move(state.turn, Action.PLAY, (c,)))[0] for c in playable]
    solved = endgame.chances_of_losing(true_game(state), [BIT[card] for card in playable])
    expected = [chance_by_the_engine(each, state.turn) for each in after_each]
    assert solved == pytest.approx(expected, abs=0.03)


def test_the_compiled_network_is_the_one_that_was_trained():
    state, history = after(position("2H 9H 5C KD", "3H 6C 4D", "4H 7C TH"), "")
    game, scratch = true_game(state, history), network.new_scratch()
    cards = kernel.playable(game)
    network.share_out(game, cards, learned_weights(), scratch, 1.0)
    learner = _Learner(np.random.default_rng(0))
    learner.weights = learned_weights()
    table = scratch[network.TABLE, : network.OF_TABLE]
    rows = [[*table, *scratch[network.CHOICES + i, : network.OF_CARD]] for i in range(4)]
    odds = np.exp(learner.forward(np.array(rows, np.float32)).astype(float))
    assert len(bits_in(cards)) == 4
    assert scratch[network.SHARES, :4] == pytest.approx(odds / odds.sum(), abs=1e-4)


@given(any_game)
@settings(max_examples=5)
def test_a_playout_policy_reads_only_the_sizes_of_other_hands(record):
    scratch, history = network.new_scratch(), []
    for state, (_, events) in zip(states_of(record), record.steps(), strict=False):
        if state.phase is Phase.PLAY:
            guess = position_of(view_for(state, state.turn, show_counts=True), history, Random(0))
            features = []
            for _ in range(2):
                shuffle(guess.game, guess.hidden, guess.odds, 100)
                cards = kernel.distinct_choices(guess.game)
                network.share_out(guess.game, cards, learned_weights(), scratch, 1.0)
                features.append(scratch.copy())
            assert (features[0] == features[1]).all()
        history += events


@pytest.mark.one_database
def test_training_is_repeatable_and_writes_weights_that_load(tmp_path):
    for name in ("one", "two"):
        train(games=2048, seed=5, path=tmp_path / name)
    weights = network.load_weights(tmp_path / "one")
    assert weights.shape == learned_weights().shape
    assert np.isfinite(weights).all()
    assert (weights == network.load_weights(tmp_path / "two")).all()
