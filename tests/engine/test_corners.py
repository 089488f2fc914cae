"""Rulings that the shared cases leave untested."""

import doctest
from random import Random

import pytest

from games import engine
from games.engine import IllegalMoveError, Power, Rules, TakeCards, view_for
from tests.support.games import after, position

FOUR = ("QH 5C", "2H 6C", "3D 7C", "AH 8C")
LAST_TWO = position("AH 9D 2C", "2H 3D 3C", "4C", leader=2)
DOWN_TO_TWO = "2 4C, 0 2C, 1 3C"


def whole_deal(**rules):
    return engine.deal(Rules(**rules), 4, 0, Random(3))


@pytest.mark.parametrize(
    ("setup", "script", "reason"),
    [
        (position(*FOUR), "0 QH, 1 6C", "Hearts were led and you hold one."),
        (position(*FOUR), "0 AH", "You do not hold that card."),
        (position(*FOUR), "1 2H", "It is not your turn."),
        (position(*FOUR), "9 2H", "You are not in this game."),
        (position(*FOUR), "-1 AH", "You are not in this game."),
        (position(*FOUR), "0 draw 2S", "Only a player with the power"),
        (position(*FOUR), "0 drop QH", "exactly their own cards"),
        (position(*FOUR), "1 drop 2H 6C", "It is not your turn."),
        (position(*FOUR, take_cards=TakeCards.ASK), "0 take", "must ask"),
        (position(*FOUR, take_cards=TakeCards.FREE), "0 ask", "without asking"),
        (position(*FOUR, take_cards=TakeCards.ASK), "0 ask, 1 drop 2H 6C", "answered first"),
        (position(*FOUR, take_cards=TakeCards.ASK), "0 ask, 2 give", "Nobody has asked"),
        (position(*FOUR, take_cards=TakeCards.ASK), "0 ask, 1 give, 0 ask", "already asked"),
        (LAST_TWO, f"{DOWN_TO_TWO}, 1 offer, 0 offer", "already waiting"),
        (LAST_TWO, f"{DOWN_TO_TWO}, 1 offer, 1 accept", "Nobody is offering"),
        (LAST_TWO, f"{DOWN_TO_TWO}, 1 offer, 0 decline, 1 offer", "already offered"),
        (LAST_TWO, f"{DOWN_TO_TWO}, 1 offer, 0 accept, 0 AH", "The game is over."),
        (
            position("AH", "2H 6C", "KH 7C", power=Power.ALWAYS, take_cards=TakeCards.FREE),
            "0 AH, 1 2H, 2 KH, 0 draw 5C, 1 take",
            "The drawn card must be led first.",
        ),
    ],
)
def test_a_refusal_gives_its_reason(setup, script, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        after(setup, script)


def test_the_example_in_the_packages_docstring_runs():
    assert doctest.testmod(engine) == (0, 5)


def test_a_new_leader_may_ask_though_the_one_who_dropped_had():
    setup = position(*FOUR, take_cards=TakeCards.ASK)
    state, _ = after(setup, "0 ask, 1 refuse, 0 drop QH 5C, 1 ask")
    assert state.turn == 2


def test_before_the_first_trick_the_lead_goes_with_the_ace():
    setup = whole_deal(take_cards=TakeCards.FREE)
    taker = (setup.leader - 1) % 4
    assert after(setup, f"{taker} take")[0].turn == taker

    rest = [card for card in setup.hands[setup.leader] if card != "AS"]
    dealt_out = " ".join([rest[0], "AS", *rest[1:]])
    assert after(setup, f"{setup.leader} drop {dealt_out}")[0].turn == (setup.leader + 2) % 4


def test_with_the_ace_hidden_the_lead_passes_left_instead():
    setup = whole_deal(take_cards=TakeCards.FREE, hide_ace=True)
    assert after(setup, f"{(setup.leader - 1) % 4} take")[0].turn == (setup.leader + 1) % 4


def test_a_drop_that_leaves_two_in_gives_the_winner_the_power():
    state, _ = after(position("AH", "2H 6C", "3H 7C"), "0 AH, 1 2H, 2 drop 3H 7C")
    assert (state.phase, state.turn) == (engine.Phase.DRAW, 0)


def test_a_drawn_card_is_seen_by_nobody_else_until_it_is_led():
    setup = position("AH", "2H 6C", "KH 7C", power=Power.ALWAYS)
    state, events = after(setup, "0 AH, 1 2H, 2 KH, 0 draw 5C")
    assert view_for(state, 0).hand == ("5C",)
    assert "5C" not in repr((view_for(state, 1), view_for(state, None), events))
