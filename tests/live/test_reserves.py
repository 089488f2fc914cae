import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live import outages, overdue
from games.models import Pulse
from tests.live.test_clocks import seconds_until
from tests.live.test_play import HANDS, down_to_two
from tests.support.tables import Party, site_is_up

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]
CLOCK = {"turn_seconds": 15, "reserve_seconds": 60}


@pytest.fixture
def party(wait):
    party = Party(**CLOCK).deal(*HANDS)
    wait(seconds_until(party.game.resumes_at))
    return party


@pytest.fixture
def think(wait):
    def while_the_site_is_up(seconds):
        wait(seconds)
        site_is_up()

    return while_the_site_is_up


def used(party):
    return [player.reserve_used.total_seconds() for player in party.game.players.all()]


def test_only_time_beyond_the_turn_is_taken_and_it_stays_taken(party, think):
    assert party.seen_by(1)["clock"] == {"left": 75_000, "turn": 15_000, "reserve": 60_000}
    think(55)
    overdue.enforce_deadline(party.id)
    party.move("0 QH")
    think(15)
    party.move("1 2H, 2 KH, 2 7C")
    assert used(party) == [40, 0, 0]
    assert party.seen_by(0)["clock"] == {"left": 37_000, "turn": 15_000, "reserve": 20_000}


def test_time_runs_out_only_when_the_reserve_has(party, think):
    think(74.9)
    overdue.enforce_deadline(party.id)
    assert party.game.seq == 0
    think(0.2)
    overdue.enforce_deadline(party.id)
    assert party.state.dropped == (0,)


def test_each_game_has_a_fresh_reserve(party, think):
    think(70)
    party.move("0 QH")
    assert party.finish().deal(*HANDS).seen_by(0)["clock"]["reserve"] == 60_000


def test_an_offer_to_surrender_takes_no_reserve_twice(think):
    party = down_to_two(**CLOCK)
    deadline, turn = party.game.deadline, party.state.turn
    think(seconds_until(deadline) - 50)
    party.move("0 offer, 1 decline")
    assert (party.game.deadline, used(party)[turn]) == (deadline, 0)


def test_a_move_in_good_time_costs_no_more_queries_than_with_no_reserve(party, think):
    def queries(table):
        table.move("0 QH")
        with CaptureQueriesContext(connection) as made:
            table.move("1 2H")
        return len(made)

    assert queries(party) == queries(Party(turn_seconds=0).deal(*HANDS))


@pytest.mark.parametrize("moves_at_once", [True, False])
def test_an_outage_takes_no_reserve(party, think, wait, moves_at_once):
    think(5)
    wait(50)
    if not moves_at_once:
        for source in Pulse.Source:
            outages.beat(source)
        assert seconds_until(party.game.deadline) == 75
    party.move("0 QH")
    assert used(party) == [0, 0, 0]


def test_a_pause_takes_no_reserve_and_gives_none_back(party, think):
    think(25)
    party.send(0, "pause")
    think(600)
    party.send(0, "resume")
    think(5)
    party.move("0 QH")
    assert used(party) == [15, 0, 0]
