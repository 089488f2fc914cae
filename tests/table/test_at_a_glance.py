"""What a table says without being asked: names, the led suit, draws, and what has just happened."""

from random import Random

import pytest

from games.display.sentences import sentence, sentences
from games.engine import Action, Move, Power, TakeCards, apply, start
from games.tableview.latest import latest_of
from games.tableview.narration import Step
from games.tableview.short_names import LETTERS, short_names
from games.tableview.whole import table_view
from tests.support.games import after, position
from tests.table.test_data import sight_of

HANDS = ("QH 5C", "2H 6C", "KH 7C")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Muhammad Ali", "Muhammad Asif", "Zoya"), ("M…Ali", "M…Asif", "Zoya")),
        (("Muhammad Ali", "Harpreet Kaur"), ("Muhammad…", "Harpreet…")),
        (("Guest 5812", "Muhammad", "Muhammad 22"), ("Guest 5812", "Muhammad", "M…22")),
        (("Muhammad_1990", "Muhammad_1991"), ("M…1990", "M…1991")),
        (("लक्ष्मीनारायण त्रिपाठी",), ("लक्ष्मीनारायण…",)),
    ],
)
def test_a_long_name_keeps_the_part_that_tells_it_apart(names, short):
    assert short_names(names) == short


def test_short_names_are_never_alike():
    random, cut = Random(1), 0
    words = ["Muhammad", "Mahmood", "Abdullah", "Abdurrahman", "Ali", "A", "2", "Muhammadi"]
    for _ in range(500):
        made = {random.choice(" _").join(random.choices(words, k=3))[:24] for _ in range(8)}
        short = short_names(tuple(sorted(made)))
        assert len(set(short)) == len(made)
        assert all(len(name) <= LETTERS or name in made for name in short)
        cut += len(set(short) - made) / len(made)
    assert cut > 400


def latest_for(seat, setup, move, cause="choice"):
    state, events = apply(start(setup), move)
    latest = latest_of(sight_of(state, seat), [Step(events, cause)])
    return latest and (sentences(latest["says"]), latest["stays"])


def test_a_hand_that_is_taken_is_told_to_each_as_it_concerns_them():
    setup = position(*HANDS, "3H", take_cards=TakeCards.FREE)
    assert [latest_for(seat, setup, Move(2, Action.TAKE)) for seat in (3, 2, 0)] == [
        ("C takes your cards. You get away!", True),
        ("You take the cards of D.", True),
        ("C takes the cards of D. D gets away.", False),
    ]


def test_a_timeout_is_told_and_an_ordinary_card_is_not():
    setup, lead = position(*HANDS), Move(0, Action.PLAY, ("QH",))
    assert latest_for(0, setup, lead) is None
    assert latest_for(0, setup, lead, "timeout") == (
        "Your time ran out. A bot leads the Queen of Hearts for you.",
        True,
    )
    assert latest_for(None, setup, lead, "timeout") == ("Asha ran out of time.", False)


def test_the_led_suit_and_who_would_pick_up():
    table = table_view(sight_of(after(position(*HANDS), "0 QH, 1 2H")[0], 2))
    assert table["trick"]["led"] == "H"
    assert sentence(table["prompt"]["before"]) == "Asha is highest, and would pick up."


@pytest.mark.parametrize(
    ("power", "shown"), [(Power.LAST_TWO, "1 of 3 draws"), (Power.ALWAYS, "1 draw")]
)
def test_a_seat_shows_its_draws(power, shown):
    setup = position("2C AH", "5C KH 4D", "4C", leader=2, power=power)
    state, _events = after(setup, "2 4C, 0 2C, 1 5C, 1 KH, 0 AH, 0 draw 2C")
    draws = [seat["draws"] for seat in table_view(sight_of(state, 1))["seats"]]
    assert [each and sentence(each) for each in draws] == [shown, None, None]
