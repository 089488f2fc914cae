from collections import Counter

import pytest
from django.db import IntegrityError

from games.engine import Action, Happened, Phase
from games.errors import RefusedError
from games.live import history, overdue, play, result_counts, results
from games.live.changes import changing_table
from games.models import Game, StoredMove
from games.rooms import membership
from tests.support.games import states_of
from tests.support.tables import Party, _any_move

pytestmark = pytest.mark.django_db
HANDS = ("QH 5C 9S", "2H 6C 3S", "KH 7C 4S")
FOUR = "Asha Bilal Chand Dev"


def down_to_two(**settings):
    party = Party(**settings).deal("AH 9D 2C", "2H 3D 3C", "4C", leader=2)
    party.move("2 4C, 0 2C, 1 3C")
    return party


def test_a_whole_game_is_stored_and_its_moves_rebuild_its_snapshot():
    party = Party("Asha Bilal", bots=2).start().play_to_the_end()
    game, outcome = party.game, party.state.outcome
    assert states_of(game.record())[-1] == party.state
    assert [p.seat for p in game.players.order_by("place")] == list(outcome.order)
    assert [p.seat for p in game.players.filter(is_bhaabi=True)] == [outcome.bhaabi]
    assert (game.deadline, game.wake_at) == (None, None)


def abort(party):
    with changing_table(party.id) as table:
        results.abort_game(table)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("end", [Party.finish, abort])
def test_a_process_forgets_what_it_saw_of_a_game_that_has_ended(end, no_nudges):
    party = Party().start()
    history.events_of(game := party.game)
    assert game.key in history._seen
    end(party)
    assert game.key not in history._seen


@pytest.mark.parametrize("counts", ["kept", None, {"seq": 1, "tochoo 0": 9}], ids=str)
def test_a_result_is_counted_as_it_goes_or_else_by_playing_the_game_through(counts, monkeypatch):
    party = Party("Asha Bilal Chand Dev").start()
    for _move in range(12):
        with changing_table(party.id) as table:
            play.make_move(table, _any_move(table.deal))
    if counts == "kept":
        monkeypatch.delattr(result_counts, "events_of")
    else:
        Game.objects.update(counts=counts)
    membership.leave(party.id, party.users[3].pk)
    game = party.finish().game
    times = Counter((event.kind, event.seat) for event in game.record().history())
    kinds = (Happened.TOCHOO, Happened.PICKED_UP, Happened.DROPPED)
    assert list(game.players.values_list("tochoos_given", "tochoos_taken", "dropped")) == [
        tuple(times[kind, seat] for kind in kinds) for seat in range(4)
    ]
    assert (times[Happened.DROPPED, 3], game.counts) == (1, None)


@pytest.mark.parametrize(
    ("script", "seq", "reason"),
    [
        ("1 6C", None, "Hearts were led and you hold one"),
        ("2 KH", None, "It is not your turn"),
        ("0 QH", 0, "already moved on"),
        ("1 2H", 0, "already moved on"),
        ("1 2H", 2, "already moved on"),
        ("1 2H", -(10**30), "already moved on"),
    ],
)
def test_a_refused_move_changes_nothing(script, seq, reason):
    party = Party().deal(*HANDS)
    party.move("0 QH")
    before = party.table
    with pytest.raises(RefusedError, match=reason):
        party.move(script, seq)
    assert (party.state, party.table.room.version) == (before.deal.state, before.room.version)


def test_a_click_from_the_last_game_does_nothing_in_the_next():
    party = Party().deal(*HANDS)
    old_key = party.game.key
    party.play_to_the_end().deal(*HANDS)
    with pytest.raises(RefusedError, match="already moved on"):
        play.submit_move(party.id, party.host, old_key, 0, Action.PLAY, ("QH",))


def test_a_spectator_cannot_move():
    party = Party().deal(*HANDS)
    party.arrive("Dev")
    with pytest.raises(RefusedError, match="not in this game"):
        party.move("3 QH")


def test_the_database_itself_refuses_two_moves_with_one_number():
    party = Party().deal(*HANDS)
    party.move("0 QH")
    with pytest.raises(IntegrityError):
        StoredMove.objects.create(game=party.game, seq=1, seat=1, action="play", cause="choice")


def test_a_card_is_not_refused_because_an_offer_crossed_it():
    party = down_to_two()
    party.move("1 offer")
    party.move("0 AH", seq=3)
    assert party.state.trick == ((0, "AH"),)


def test_a_take_pressed_during_a_trick_happens_as_it_ends_and_only_once():
    party = Party(FOUR, take_cards="free").deal(*HANDS, "3H 8C")
    party.move("0 QH")
    party.move("0 take, 0 take")
    assert party.state.away == ()
    assert "when this trick ends" in party.put_to(0)
    assert "when this trick ends" not in party.put_to(1)
    party.move("1 2H, 2 KH, 3 3H")
    assert party.state.away == (1,)
    with pytest.raises(RefusedError, match="already moved on"):
        party.move("0 take", seq=1)
    assert states_of(party.game.record())[-1] == party.state


def test_a_take_is_never_of_a_different_hand_from_the_one_chosen():
    party = Party(FOUR, take_cards="free").deal("5H 2C 3C", "2H", "KH 7C", "3H 4D")
    party.move("0 5H, 0 take, 1 2H, 2 KH, 3 3H")
    with pytest.raises(RefusedError, match="already moved on"):
        party.move("0 take", seq=3)
    assert party.state.away == (1,)


def test_pressing_and_calling_off_a_take_are_each_told(sent):
    party = Party(take_cards="free").deal(*HANDS)
    party.move("0 QH, 0 take")
    play.cancel_take(party.id, party.host)
    told = [m["content"]["news"][0] for name, m in sent if name == "Asha" and "content" in m]
    assert told[-2:] == [
        "You will take the cards when this trick ends.",
        "You will not take the cards.",
    ]


def test_a_card_is_not_refused_because_ones_own_offer_is_not_yet_on_show():
    party = down_to_two()
    party.move("0 offer, 0 AH", seq=3)
    assert party.state.trick == ((0, "AH"),)


def test_a_waiting_take_can_be_called_off():
    party = Party(take_cards="free").deal(*HANDS)
    party.move("0 QH, 0 take")
    play.cancel_take(party.id, party.host)
    party.move("1 2H, 2 KH")
    assert party.state.away == ()


def test_a_waiting_take_that_is_no_longer_legal_lapses_and_says_so(sent):
    party = Party(take_cards="free").deal("QH 5C", "2H", "KH 7C")
    party.move("0 QH, 0 take, 1 2H, 2 KH")
    assert party.state.away == (1,)
    notices = [
        (name, m["content"]["notice"]) for name, m in sent if "notice" in m.get("content", ())
    ]
    assert notices == [("Asha", "The cards could no longer be taken when the trick ended.")]


def test_someone_who_leaves_drops_when_their_turn_comes_and_takes_a_loss():
    party = Party(FOUR).deal(*HANDS, "3H 8C")
    membership.leave(party.id, party.users[1].pk)
    assert party.state.dropped == ()
    party.move("0 QH")
    assert (party.state.dropped, party.state.turn) == ((1,), 2)
    party.play_to_the_end()
    assert (party.game.players.get(seat=1).place, party.table.tally[-1].losses) == (4, 1)


def test_coming_back_does_not_undo_leaving_and_the_player_is_told_so():
    party = Party(FOUR).deal(*HANDS, "3H 8C")
    membership.leave(party.id, party.users[1].pk)
    membership.join(party.id, party.users[1])
    assert "you drop out when your turn comes" in party.put_to(1)
    party.move("0 QH")
    assert party.state.dropped == (1,)


def test_someone_who_leaves_while_asked_refuses_first():
    party = Party(FOUR).deal(*HANDS, "3H 8C")
    party.move("0 ask")
    membership.leave(party.id, party.users[1].pk)
    assert (party.state.phase, party.state.turn, party.state.away) == (Phase.PLAY, 0, ())


def test_the_server_draws_for_the_player_with_the_power():
    party = Party(power="always").deal("AH", "2H 6C", "KH 7C")
    party.move("0 AH, 1 2H, 2 KH")
    assert party.game.deadline is None
    party.let_the_server_move()
    assert party.state.phase is Phase.LEAD_DRAWN
    assert party.game.deadline is not None


def test_a_bot_answers_an_offer_out_of_turn():
    party = Party("Asha Bilal", bots=1).deal("AH KC", "2C", "2H 3D 3C", leader=1)
    party.move("1 2C")
    party.let_the_server_move()
    party.move("0 KC, 0 offer")
    party.let_the_server_move()
    assert party.state.outcome.bhaabi == 0


def test_a_bots_move_asked_for_twice_is_made_once():
    party = Party("Asha", bots=2).deal(*HANDS, leader=1)
    for _ in range(2):
        overdue.make_due_move(party.game.pk, 0)
    assert party.game.seq == 1


def test_the_host_can_skip_to_the_result_only_when_bots_alone_are_left():
    party = Party("Asha", bots=2).deal("2H", "3H 6C 9D", "KH 7C 4S")
    with pytest.raises(RefusedError, match="only bots"):
        overdue.skip_to_result(party.id, party.host)
    party.move("0 2H")
    for seq in (1, 2):
        overdue.make_due_move(party.game.pk, seq)
    overdue.skip_to_result(party.id, party.host)
    assert party.state.outcome.order[0] == 0
    assert states_of(party.game.record())[-1] == party.state
