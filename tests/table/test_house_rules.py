"""What a player is told under each house rule."""

from games.display.sentences import sentence, sentences
from games.engine import Power
from games.engine.rules import FirstDiscard
from games.tableview.whole import table_view
from tests.support.games import after, position
from tests.table.test_data import sight_of

# Koel gets away at once. Asha then wins with her last card, and draws.
TO_THE_DRAW = ("KC AH", "2C", "3C 2H 5D 6D"), "0 KC, 1 2C, 2 3C, 0 AH, 2 2H"


def seen(state, seat, **manner):
    return table_view(sight_of(state, seat, **manner))


def verdict(state, seat, **manner):
    return sentences(seen(state, seat, **manner)["result"]["verdict"])


def prompt(state, seat, **manner):
    return sentences(seen(state, seat, **manner)["prompt"]["says"])


def test_winning_with_the_last_card_where_nobody_draws():
    hands, script = TO_THE_DRAW
    state, _ = after(position(*hands, power=Power.NEVER), script)
    assert verdict(state, 0) == (
        "You got away. Nobody draws in this game, so winning with your last card was enough. "
        "C loses, as the last one left in the game."
    )
    assert verdict(state, 2) == (
        "Nobody draws in this game, so Asha got away by winning with their last card. "
        "You lose: you were the last one left in the game."
    )


def test_everyone_running_out_together_where_nobody_draws():
    state, _ = after(position("5H", "2H", "KH", power=Power.NEVER), "0 5H, 1 2H, 2 KH")
    assert verdict(state, 2) == "You lose: your card was the highest as everyone else ran out."
    assert verdict(state, None) == "C loses, with the highest card as everyone else ran out."


def test_a_shoot_out_is_foretold_and_explained_in_the_readers_word():
    hands, script = TO_THE_DRAW
    usual, _ = after(position(*hands), f"{script}, 0 draw 9S")
    assert prompt(usual, 0) == "Your turn: lead the Nine of Spades."
    setup = position(*hands, shoot_out=True)
    drawn, _ = after(setup, f"{script}, 0 draw 9S")
    assert prompt(drawn, 0) == "Your turn: lead the Nine of Spades. If it meets a tochoo, you lose."
    over, _ = after(setup, f"{script}, 0 draw 9S, 0 9S, 2 5D")
    assert verdict(over, 0, tochoo_word="thulla") == (
        "You lose the shoot-out: the card that you drew met a thulla."
    )
    assert verdict(over, None) == "Asha loses the shoot-out: the drawn card met a tochoo."


def test_no_shoot_out_is_foretold_while_three_are_in():
    setup = position("AH", "2H 2C", "3H 3C", power=Power.ALWAYS, shoot_out=True)
    state, _ = after(setup, "0 AH, 1 2H, 2 3H, 0 draw 9S")
    assert prompt(state, 0) == "Your turn: lead the Nine of Spades."


def test_the_highest_card_as_the_first_discard_says_why_the_others_cannot_be_played():
    suits = (" ".join(rank + suit for rank in "23456789TJQKA") for suit in "SHDC")
    state, _ = after(position(*suits, first_discard=FirstDiscard.HIGHEST), "0 AS")
    hand = seen(state, 1)["hand"]
    assert prompt(state, 1) == "Your turn: no Spades, so play your highest card."
    assert hand["playable"] == ["AH"]
    assert sentence(hand["why_not"]) == (
        "Cannot be played. With no spade, the first trick takes your highest card."
    )
