import pytest
from hypothesis import given, settings

from accounts.preferences import Detail
from games.display.sentences import spoken
from games.engine import TakeCards, view_for
from games.live.returning import Position, for_a_socket
from games.tableview import narration
from games.tableview.narration import Step
from games.tableview.sight import Halt, Manner, Sight, Sitter
from tests.live.test_play import HANDS
from tests.support.games import after, any_game, position
from tests.support.tables import Party

SITTERS = (Sitter("Asha"), Sitter("Koel", is_bot=True), *(Sitter(name) for name in "CDEFGH"))
USUAL = Manner()


def told(setup, script, seat, detail=Detail.EVERYTHING, manner=USUAL):
    state, events = after(setup, script)
    sight = Sight(view_for(state, seat), SITTERS, 0, manner)
    lines = narration.narrate(sight, [Step(tuple(events))])
    return [text for text, needs in spoken(lines) if needs <= detail]


def test_a_tochoo_as_each_seat_hears_it():
    setup, script = position("QH 5C", "2H", "3D 7C"), "0 QH, 1 2H, 2 3D"
    assert told(setup, script, 0) == [
        "You lead the Queen of Hearts.",
        "Koel (bot) plays the Two of Hearts.",
        "C plays the Three of Diamonds: a tochoo!",
        "You pick up 3 cards.",
        "Koel (bot) gets away.",
        "Your turn to lead.",
    ]
    assert told(setup, script, None, Detail.KEY_MOMENTS, Manner(tochoo_word="thulla")) == [
        "C plays the Three of Diamonds: a thulla!",
        "Asha picks up 3 cards.",
        "Koel (bot) gets away.",
    ]
    assert told(setup, script, 0, Detail.ESSENTIAL) == [
        "You pick up 3 cards.",
        "Your turn to lead.",
    ]


def test_a_request_is_heard_at_the_lowest_detail_by_the_one_asked():
    setup = position(*HANDS, take_cards=TakeCards.ASK)
    assert told(setup, "0 ask", 1, Detail.ESSENTIAL) == [
        "Asha asks for your cards.",
        "Your turn: give or keep your cards.",
    ]


def test_the_result_is_told_in_the_listeners_own_word():
    lines = told(
        position("5H", "AH", "KH"), "0 5H, 1 AH, 2 KH", 0, manner=Manner(loser_word="loser")
    )
    assert lines[-2:] == [
        "Koel (bot) is the loser.",
        "You got away. Koel (bot) loses, as the last one left in the game. "
        "Finishing order: You, C, Koel (bot).",
    ]


@given(any_game)
@settings(max_examples=25)
def test_every_event_has_one_sentence_for_every_listener(record):
    for state, events in record.steps():
        for seat in (events[0].seat, events[0].other, None):
            sight = Sight(view_for(state, seat), SITTERS, 0, USUAL)
            lines = [text for text, _ in spoken(narration.lines_of_step(sight, Step(events)))]
            assert len(lines) == len(set(lines)) == len(events)
            assert not any("%" in line or "  " in line for line in lines)


@pytest.mark.django_db
def test_a_missed_update_is_told_in_full_but_a_reconnect_only_in_summary():
    party = Party().deal(*HANDS)
    party.move("0 QH, 1 2H")
    table = party.table
    missed = for_a_socket(table, table.members[2], Position(party.game.key, 1), None)
    assert [text for text, _ in missed["say"]] == [
        "Bilal plays the Two of Hearts.",
        "Your turn: follow Hearts.",
    ]
    assert [text for text, _ in party.seen_by(2)["say"]] == [
        "You hold 3 cards. On the table: Asha Queen of Hearts, Bilal Two of Hearts. "
        "Your turn: follow Hearts."
    ]


def test_only_ones_own_turn_goes_before_other_lines():
    state, events = after(position(*HANDS), "0 QH")

    def urgent(seat, **facts):
        sight = Sight(view_for(state, seat), SITTERS, 0, USUAL, **facts)
        lines = spoken(narration.narrate(sight, [Step(tuple(events))]))
        return [text for text, detail in lines if detail == narration.YOUR_TURN]

    assert urgent(1) == ["Your turn: follow Hearts."]
    assert urgent(0) == urgent(None) == urgent(1, halt=Halt.PAUSED) == []
