"""What someone who comes back is shown and told."""

import pytest

from games.live.returning import Position, for_a_page, for_a_socket
from games.rooms import membership
from tests.support.tables import Party

pytestmark = pytest.mark.usefixtures("sent")

HANDS = ["QH 5C 9S 4D", "2H 6C 3S 5D", "KH 7C 4S 6D", "3H 8C 5S 7D"]
ONE_TRICK = "0 QH, 1 2H, 2 KH, 3 3H"


def party_of_four(*hands, **settings):
    return Party("Asha Bilal Chand Dua", turn_seconds=30, **settings).deal(*hands or HANDS)


def now(party):
    return Position(party.game.key, party.game.seq)


def back(party, index, shown, seen):
    table = party.table
    return for_a_socket(table, table.member(party.users[index].pk), shown, seen)


def reloaded(party, index, *, was_offline=False):
    party.room.members.filter(user=party.users[index]).update(online=not was_offline)
    table = party.table
    return for_a_page(table, table.member(party.users[index].pk))


def plain(text):
    return text.replace("\u2068", "").replace("\u2069", "")


def test_with_nothing_missed_the_table_is_summed_up_aloud_and_nothing_is_written():
    party = party_of_four()
    update = back(party, 0, now(party), now(party))
    assert (update["summary"], update["say"]) == ("You hold 4 cards. Your turn to lead.", [])
    assert "recap" not in update


def test_a_card_or_two_is_told_as_it_was_played():
    party = party_of_four()
    left = now(party)
    party.move("0 QH")
    update = back(party, 1, left, left)
    assert [plain(text) for text, _ in update["say"]] == [
        "Asha leads the Queen of Hearts.",
        "Your turn: follow Hearts.",
    ]
    assert not {"recap", "summary"} & update.keys()


def test_whoever_was_put_out_is_told_why_however_they_come_back():
    party = party_of_four(on_timeout="drop")
    party.move(f"{ONE_TRICK}, 2 7C, 3 8C")
    left = now(party)
    party.run_out_of_time()
    why = "You are out of this game, as your time ran out."
    for seen in (left, None):
        update = back(party, 0, left, seen)
        assert update["recap"] == f"While you were gone: {why}"
        assert plain(update["summary"]).endswith("Bilal to play.")
        assert {detail for _, detail in update["say"]} == {4}
        assert "You drop out." in dict(update["say"])
    assert reloaded(party, 0)["recap"] == f"Since your last move: 1 trick ended. {why}"
    assert plain(back(party, 1, left, left)["recap"]).endswith(
        "Asha dropped out. You are still in."
    )


def test_what_a_bot_did_with_their_hand_is_counted():
    party = party_of_four("QH 5C 9S", "2H 6C 3S", "KH 7D 4S", "3H 8C 5S", on_timeout="play")
    party.move("0 5C")
    left = now(party)
    party.run_out_of_time()
    party.move("2 7D")
    assert back(party, 1, left, left)["recap"] == (
        "While you were gone: 1 trick ended. Your time ran out. A bot played 1 card for you. "
        "You picked up 3 cards. You are still in."
    )


def test_a_hidden_page_that_kept_up_still_gets_a_recap_but_no_move_twice():
    party = party_of_four("QH 5C 9S", "2H 6C 3S", "KH 7D 4S", "3H 8C 5S")
    party.move(f"{ONE_TRICK}, 2 7D")
    left = now(party)
    party.move("3 5S")
    update = back(party, 2, now(party), left)
    assert update["recap"] == (
        "While you were gone: 1 trick ended. You picked up 2 cards. You are still in."
    )
    assert update["say"] == []


def test_a_game_that_ended_unseen_is_told_before_the_next():
    party = party_of_four(on_timeout="drop")
    left = now(party)
    party.run_out_of_time()
    party.finish()
    over = back(party, 0, left, left)["recap"]
    assert "The game is over. You lose: your time ran out." in over
    party.deal(*HANDS)
    text = back(party, 0, left, left)["recap"]
    assert text.startswith("While you were gone: Your game ended. You lose: your time ran out.")
    assert text.endswith("A new game was dealt. You are still in.")


def test_someone_who_left_and_came_back_is_not_told_that_their_time_ran_out():
    party = party_of_four()
    membership.leave(party.id, party.users[0].pk)
    membership.join(party.id, party.users[0])
    text = reloaded(party, 0, was_offline=True)["recap"]
    assert text == "Since the deal: You are out of this game, as you left it."


def test_a_reload_by_someone_who_was_there_has_no_recap():
    party = party_of_four()
    party.move(ONE_TRICK)
    assert "recap" not in reloaded(party, 0)
    assert "1 trick ended" in reloaded(party, 0, was_offline=True)["recap"]


def test_a_game_closed_to_someone_tells_them_nothing_of_itself():
    party = Party("Asha Bilal Chand", allow_spectators=False).deal(*HANDS[:3])
    party.arrive("Dua")
    party.move("0 QH, 1 2H, 2 KH")
    start = Position(party.game.key, 0)
    update = back(party, 3, start, start)
    assert "recap" not in update
    assert update["summary"].startswith("A game is on, closed to spectators.")


def test_a_position_from_another_room_tells_nothing_of_that_room():
    other = party_of_four()
    elsewhere = now(other)
    other.finish()
    party = party_of_four()
    text = back(party, 0, elsewhere, elsewhere)["recap"]
    assert text == "While you were gone: A new game was dealt. You are still in."
