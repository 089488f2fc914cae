"""What a seat knows, and each reason, is true of the real hands and of any others that fit."""

from random import Random

import pytest
from django.utils import translation

from games.bots.knowledge import knowledge_of
from games.bots.reasons import Reason, Why, reason_for
from games.display.knowledge import knowledge_panel
from games.display.reasons import hint_reason, in_words, verdict_reason
from games.engine import Event, FirstDiscard, Happened, Phase, Power, view_for
from games.engine.cards import PACK
from games.tableview.sight import Manner, Sight, Sitter
from tests.bots.checking import is_true, seeded_game, some_moments
from tests.bots.deals import NINE_HIGH
from tests.bots.sweeping import check_games
from tests.support.games import EVERY_RULES, after, cards, position

SITTERS = tuple(map(Sitter, ["Asha", "Bilal", "Chand", "<Dua>"]))


def test_every_fact_is_true_and_could_be_known_under_every_rule():
    told = check_games(range(len(EVERY_RULES)), most_turns=45)
    assert told["positions"] > 2000
    assert told["twins"] > 25
    assert len(set(Why) - set(told)) <= 3


def seen(setup, script, seat=None, *, counts=True):
    state, history = after(setup, script)
    view = view_for(state, state.turn if seat is None else seat, show_counts=counts)
    return Sight(view, SITTERS, 0, Manner()), history


def known(setup, script, seat=None, **options):
    sight, history = seen(setup, script, seat, **options)
    return knowledge_of(sight.view, history)


HANDS = ("9H 2C 3C", "3H 4H QH 5C", "AD 6C 7C", "8C 9C 5H")


def test_a_void_lasts_until_the_suit_is_picked_up_taken_or_dealt_out():
    setup = position(*HANDS, take_cards="free")
    shown = "0 9H, 1 4H, 2 AD"
    assert known(setup, shown, 3).seats[2].lacks == ("H",)
    assert known(setup, shown, 3).seats[0].known == cards("4H 9H AD")
    assert known(setup, f"{shown}, 2 take", 1).seats[2].lacks == ()
    assert known(setup, f"{shown}, 0 drop 4H 9H AD 2C 3C", 3).seats[2].lacks == ()
    picked_up = known(position("9H 2C", "3H 4H", "AD 6C"), "0 9H, 1 4H, 2 AD, 0 2C, 1 3H", 2)
    assert picked_up.seats[0].known == cards("3H 4H 9H AD 2C")


def test_with_two_left_the_other_hand_is_worked_out_even_with_no_counts():
    checked = 0
    for seed in (0, 1, 3, 4, 6, 7):
        for _, state, history in some_moments(seeded_game(seed), Random(seed), 20):
            if len(state.still_in) == 2 and state.phase is Phase.PLAY and not state.dropped:
                ((seat, held),) = knowledge_of(view_for(state, state.turn), history).seats.items()
                assert held.known == held.possible == state.hands[seat]
                checked += 1
    assert checked > 10


def test_a_card_drawn_unseen_blurs_what_has_gone_until_it_is_led():
    setup = position("AS 9H", "2S 5H 2C", "3S", power=Power.LAST_TWO)
    drawn = "0 AS, 1 2S, 2 3S, 0 9H, 1 5H, 0 draw 3S"
    assert known(setup, drawn, 1).is_blurred
    assert known(setup, drawn, 0).gone == cards("2S AS 5H 9H")
    assert not known(setup, f"{drawn}, 0 3S", 1).is_blurred
    assert known(setup, f"{drawn}, 0 3S", 1).gone == cards("2S AS 5H 9H")


def test_a_forced_first_discard_rules_out_higher_cards():
    setup = position(*NINE_HIGH, first_discard=FirstDiscard.HIGHEST)
    possible = known(setup, "0 AS, 1 9H", 0).seats[1].possible
    assert {card[0] for card in possible} <= set("23456789")
    assert "S" not in {card[1] for card in possible}


def test_the_panel_says_it_all_in_words_and_a_name_stays_text():
    html = knowledge_panel(*seen(position(*HANDS), "0 9H, 1 4H, 2 AD, 0 2C, 1 5C, 2 6C, 3 8C", 1))
    for words in (
        "No Hearts.",
        "Hearts: Four, Nine. Diamonds: Ace.",
        "Cards gone: 4",
        "&lt;Dua&gt;",
    ):
        assert words in html
    assert html.count("<i class=") == len(PACK) + 2


def test_reasons_in_words():
    sight, history = seen(position(*HANDS), "0 9H, 1 4H, 2 AD, 0 4H")
    assert verdict_reason(sight, history, "QH", "3H") == (
        "Chand has no Hearts, and the Queen of Hearts would be highest and pick up."
    )
    assert hint_reason(sight, history, "3H") == (
        "Chand has no Hearts, and the Three of Hearts stays safely under the Four of Hearts."
    )


def test_a_tochoo_on_a_drawn_card_wins_a_shoot_out():
    setup = position("AS 9H", "2S 5H 2C 8C", "3S", shoot_out=True)
    state, history = after(setup, "0 AS, 1 2S, 2 3S, 0 9H, 1 5H, 0 draw 3D, 0 3D")
    reason = reason_for(view_for(state, 1, show_counts=True), history, "2C")
    assert reason.why is Why.SHOOTS_OUT
    assert is_true(reason, state, set())


def test_with_two_left_a_verdict_says_what_happens_next():
    # Every card but these seven has been seen to go.
    hands = ("AS 2H KC", "2S 5H 3C", "3S")
    rest = tuple(card for card in PACK if card not in cards(" ".join(hands)))
    state, history = after(position(*hands), "0 AS, 1 2S, 2 3S")
    history = [Event(Happened.WON_TRICK, 0, rest), *history]
    sight = Sight(view_for(state, 0, show_counts=True), SITTERS, 0, Manner())
    assert knowledge_of(sight.view, history).seats[1].known == cards("5H 3C")
    assert verdict_reason(sight, history, "2H", "KC") == (
        "After the Two of Hearts, Bilal can play the Five of Hearts and be sure to get away "
        "within 2 tricks."
    )


def test_the_checker_refuses_what_is_false():
    state, _ = after(position(*HANDS), "0 9H, 1 4H, 2 AD, 0 4H")
    assert is_true(Reason(Why.SURE_PICKUP, "QH", 2), state, set())
    assert not is_true(Reason(Why.SURE_PICKUP, "3H", 2), state, set())
    assert not is_true(Reason(Why.SURE_PICKUP, "QH", 3), state, set())


@pytest.mark.parametrize("language", ["en", "ur", "hi", "pa"])
def test_every_reason_has_its_own_sentence(language):
    sight, _ = seen(position(*HANDS), "")
    with translation.override(language):
        assert len({in_words(Reason(why, "QH", 1, "2C", 3, 4), sight) for why in Why}) == len(Why)
