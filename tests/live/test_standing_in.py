import json
from datetime import timedelta

import pytest

from games import bots
from games.engine import Action, Phase, view_for
from games.errors import RefusedError
from games.live import overdue
from games.models import Game, Room
from games.profiles.careers import figures_of
from games.replays import uploads
from games.replays.records import record_of
from games.rooms import presence
from tests.live.test_clocks import seconds_until
from tests.live.test_play import HANDS, down_to_two
from tests.support.tables import Party, signed_in

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]
CLOCK = {"turn_seconds": 15, "reserve_seconds": 60, "on_timeout": "stand_in"}
# Each trick is Chand's, and Asha plays second.
LONG = ("2H 3H 4H 5H", "6H 7H 8H 9H", "JH QH KH AH")


@pytest.fixture
def party():
    """Asha's time has run out once, and it is her turn again."""
    party = Party(**CLOCK).deal(*LONG)
    party.run_out_of_time()
    party.move("1 6H, 2 JH, 2 QH")
    return party


def causes(party):
    return list(party.game.moves.filter(seat=0).values_list("cause", flat=True))


def test_a_bot_plays_on_at_a_pace_that_lets_its_person_back_in(party):
    assert (party.game.deadline, party.game.wake_at - party.game.resumes_at) == (
        None,
        timedelta(seconds=3),
    )
    party.let_the_server_move()
    assert (causes(party), party.state.dropped) == (["timeout", "stand_in"], ())


def test_the_seat_is_marked_for_everyone_and_only_its_person_can_take_it_back(party):
    mine, theirs = party.seen_by(0)["html"], party.seen_by(1)["html"]
    assert "absent" in mine["seat-s"]
    assert "absent" in theirs["seat-ne"]
    assert "A bot is about to play for Asha." in theirs["status"]
    assert 'class="mine"' not in mine["status"]
    assert ["take_back" in party.buttons_of(index) for index in range(3)] == [True, False, False]
    party.send(1, "take_back")
    assert party.table.deal.mover.has_stand_in


def test_one_tap_gives_the_seat_back_with_a_turn_and_no_reserve(party, wait):
    game = party.game
    wait(seconds_until(game.wake_at) - 0.1)
    party.send(0, "take_back")
    wait(1)
    party.send(0, "take_back")
    overdue.make_due_move(game.pk, game.seq)
    assert (party.game.seq, party.game.wake_at) == (game.seq, None)
    assert party.seen_by(0)["clock"] == {"left": 14_000, "turn": 15_000, "reserve": 0}


def test_a_card_takes_the_seat_back(party):
    party.move(f"0 {party.state.hands[0][0]}")
    assert causes(party) == ["timeout", "choice"]
    assert "take_back" not in party.buttons_of(0)


def test_a_card_that_the_bot_was_choosing_meanwhile_is_not_played(party, monkeypatch):
    def slow_to_choose(view, history, rng):
        assert view == view_for(party.state, 0, show_counts=True)
        party.send(0, "take_back")
        return view.playable[0]

    monkeypatch.setitem(bots.POLICIES, bots.DEFAULT_BOT, slow_to_choose)
    overdue.make_due_move(party.game.pk, party.game.seq)
    assert causes(party) == ["timeout"]


def test_a_stand_in_keeps_the_cards_that_it_is_asked_for(party):
    party.let_the_server_move()
    party.move("1 7H, 2 ask")
    party.let_the_server_move()
    assert (party.game.moves.last().action, party.state.away) == (Action.REFUSE, ())


def test_a_stand_in_leaves_an_offer_to_surrender_unanswered():
    party = down_to_two(**CLOCK)
    absent = party.state.turn
    party.run_out_of_time()
    party.move(f"{1 - absent} offer")
    party.let_the_server_move()
    assert (party.state.offer_from, party.state.phase) == (1 - absent, Phase.PLAY)


def test_a_room_that_plays_one_card_leaves_the_seat_with_its_person():
    party = Party(**CLOCK | {"on_timeout": "play"}).deal(*LONG)
    party.run_out_of_time()
    party.move("1 6H, 2 JH, 2 QH")
    assert (party.game.wake_at, party.seen_by(0)["clock"]["reserve"]) == (None, 0)
    assert party.game.deadline


@pytest.mark.parametrize(("is_online", "cards_played"), [(True, 1), (False, 0)])
def test_a_game_against_bots_waits_for_its_only_person(is_online, cards_played):
    party = Party("Asha", bots=2, **CLOCK).deal(*LONG)
    if not is_online:
        party.go_offline(0)
    party.run_out_of_time()
    party.let_the_server_move()
    presence.arrive(party.id, party.host)
    assert (len(causes(party)), party.game.deadline, party.game.wake_at) == (
        cards_played,
        None,
        None,
    )
    assert "The game waits until someone is back." in party.seen_by(0)["html"]["status"]
    with pytest.raises(RefusedError):
        party.send(0, "skip")
    party.send(0, "take_back")
    assert "Your turn" in party.seen_by(0)["html"]["status"]


@pytest.mark.parametrize("company", ["someone who takes their seat back", "a newcomer"])
def test_a_deserted_game_goes_on_when_it_has_company(company):
    party = Party(**CLOCK).deal(*LONG)
    for _ in range(3):
        party.run_out_of_time()
    assert (party.state.turn, party.game.wake_at) == (2, None)
    if company == "a newcomer":
        presence.arrive(party.id, party.arrive("Dev").pk)
    else:
        party.send(1, "take_back")
    assert party.game.wake_at


def test_an_events_table_holds_up_no_round():
    party = Party(**CLOCK).deal(*LONG)
    Room.objects.update(kind_name="event_table")
    for _ in range(3):
        party.run_out_of_time()
    party.let_the_server_move()
    assert party.state.outcome


def test_the_bots_cards_show_in_the_record_an_upload_the_replay_and_the_profile(party):
    party.let_the_server_move()
    record, asha = record_of(party.finish().game), party.users[0]
    assert (record["format"], record["timed_out"], record["stand_in"]) == (1, [1], [5])
    upload = uploads.store(*uploads.read(json.dumps(record).encode()), asha)
    assert record_of(upload)["stand_in"] == [5]
    client = signed_in(asha)
    assert client.get(upload.get_absolute_url()).text.count("Cards played by a bot: 2") == 1
    page = client.get(party.game.get_absolute_url()).text
    assert ("A bot leads the" in page, "A bot plays the" in page) == (True, True)
    assert [figures_of(u.pk, u.pk).totals.cards_by_a_bot for u in party.users] == [2, 0, 0]
    assert "in 1 game" in client.get("/players/Asha/").text


def test_a_record_with_no_stand_in_is_written_as_it_always_was():
    Party().deal(*HANDS).finish()
    assert "stand_in" not in record_of(Game.objects.get())
