from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.engine import Phase
from games.live import outages, overdue
from games.models import Game, Pulse
from tests.live.test_play import HANDS, down_to_two
from tests.support.tables import Party, site_is_up

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]


def seconds_until(moment):
    return (moment - timezone.now()).total_seconds()


@pytest.mark.parametrize(("third_hand", "card", "pause"), [("KH 7C", "KH", 2), ("3D 7C", "3D", 3)])
def test_the_time_to_read_a_trick_is_not_taken_from_the_next_clock(wait, third_hand, card, pause):
    party = Party(turn_seconds=15).deal(*HANDS[:2], third_hand)
    wait(5)
    party.move("0 QH, 1 2H")
    assert seconds_until(party.game.deadline) == 15
    party.move(f"2 {card}")
    assert seconds_until(party.game.deadline) == 15 + pause
    # A quick leader does not cut the pause short for the player after them.
    party.move(f"{party.state.turn} {'7C' if pause == 2 else '5C'}")
    assert seconds_until(party.game.deadline) == 15 + pause


def test_a_room_with_no_timer_has_no_deadline():
    assert Party(turn_seconds=0).start().game.deadline is None


def test_an_offer_to_surrender_does_not_stop_or_restart_the_clock(wait):
    party = down_to_two(turn_seconds=20)
    deadline = party.game.deadline
    wait(10)
    party.move("0 offer, 1 decline")
    assert party.game.deadline == deadline


def test_bots_keep_to_the_slowest_players_pace(wait):
    party = Party("Asha Bilal", bots=1).deal(*HANDS)
    User.objects.filter(username="Bilal").update(bot_pace="slow")
    wait(5)
    party.move("0 QH, 1 2H")
    assert seconds_until(party.game.wake_at) == 2.6


def test_a_timeout_puts_the_player_out_and_deals_their_cards_round():
    party = Party().deal(*HANDS)
    party.run_out_of_time()
    overdue.enforce_deadline(party.id)
    assert (party.state.dropped, party.game.seq) == ((0,), 1)
    assert [len(hand) for hand in party.state.hands] == [0, 5, 4]
    assert party.game.moves.get().cause == "timeout"


def test_a_room_may_have_a_card_played_instead():
    party = Party(on_timeout="play").deal(*HANDS)
    party.run_out_of_time()
    assert (party.state.dropped, party.state.trick[0].seat) == ((), 0)


def test_no_answer_in_time_is_a_refusal():
    party = Party().deal(*HANDS)
    party.move("0 ask")
    party.run_out_of_time()
    state = party.state
    assert (state.phase, state.turn, state.away, state.dropped) == (Phase.PLAY, 0, (), ())


def test_nobody_is_timed_out_early(wait):
    party = Party(turn_seconds=15).deal(*HANDS)
    wait(16)
    site_is_up()
    overdue.enforce_deadline(party.id)
    assert party.game.seq == 0


@pytest.mark.parametrize("stopped", Pulse.Source)
def test_an_outage_of_either_part_times_nobody_out_and_clocks_start_afresh(wait, stopped):
    party = Party(turn_seconds=15).deal(*HANDS)
    site_is_up()
    (running,) = set(Pulse.Source) - {stopped}
    for _ in range(30):
        wait(2)
        outages.beat(running)
        overdue.enforce_deadline(party.id)
    outages.beat(stopped)
    overdue.enforce_deadline(party.id)
    assert (party.game.seq, seconds_until(party.game.deadline)) == (0, 15)


def test_even_the_quickest_restart_starts_clocks_afresh(wait):
    party = Party(turn_seconds=15).deal(*HANDS)
    wait(15)
    site_is_up()
    outages.beat(Pulse.Source.WEB)
    assert seconds_until(party.game.deadline) < 2
    outages.beat(Pulse.Source.WEB, just_started=True)
    assert seconds_until(party.game.deadline) == 15


def test_a_sweep_does_not_ask_again_for_what_is_already_queued(sent, monkeypatch):
    tasks, party = [], Party().start()
    monkeypatch.setattr(overdue.background, "run_task", lambda *task: tasks.append(task))
    site_is_up()
    Game.objects.update(deadline=timezone.now() - timedelta(seconds=5))
    for _ in range(3):
        overdue.sweep()
    assert tasks == [("games.tasks.enforce_deadline", party.id)]
