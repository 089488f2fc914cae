import pytest
from django.utils import timezone

from games.errors import RefusedError
from games.live import overdue
from games.live.returning import Position, for_a_socket
from games.models import Rating, RatingChange
from games.ranked import ledger, queue
from games.rooms import membership, presence
from tests.support.tables import person, ranked_game, signed_in, site_is_up

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]


@pytest.fixture
def people():
    return [person(name) for name in ("Asha", "Bilal", "Chand", "Dev")]


def without(late, people):
    """A game that all the others have reached, and that has come to the turn of `late`."""
    party = ranked_game(people, reached=False)
    for user in set(people) - {late}:
        presence.arrive(party.id, user.pk)
    while party.users[turn := party.state.turn] != late:
        playable = party.seen_by(turn)["html"]["why"].split('data-playable="')[1][:2]
        party.move(f"{turn} {playable}")
    return party, turn


def test_no_card_is_sent_before_the_socket_that_starts_the_clock(people, wait):
    party, seat = without(people[0], people)
    page = signed_in(people[0]).get(party.room.get_absolute_url()).text
    table = party.table
    update = str(for_a_socket(table, table.member(people[0].pk), Position("", 0), None))
    assert not any(f'"c{card}"' in page + update for card in party.state.hands[seat])
    assert "Your clock has not started." in page
    assert "Waiting for Asha to reach the table." in party.seen_by(seat - 1)["html"]["status"]

    wait((party.game.resumes_at - timezone.now()).total_seconds() + 59)
    site_is_up()
    overdue.enforce_deadline(party.id)
    presence.arrive(party.id, people[0].pk)
    seen = party.seen_by(seat)
    assert seen["clock"] == {"left": 50_000, "turn": 20_000, "reserve": 30_000}
    assert all(f'"c{card}"' in seen["html"]["hand"] for card in party.state.hands[seat])

    wait(10)
    presence.arrive(party.id, people[0].pk)
    assert party.seen_by(seat)["clock"]["left"] == 40_000


def test_whoever_has_seen_their_hand_loses_by_staying_away(people):
    party = ranked_game(people)
    turn = party.state.turn
    party.run_out_of_time()
    assert (party.state.dropped, party.game.is_aborted) == ((turn,), False)


def test_a_game_that_someone_never_reached_costs_the_others_nothing(people, sent):
    party, seat = without(people[0], people)
    party.run_out_of_time()
    ledger.rate_finished_games()
    assert (RatingChange.objects.count(), Rating.objects.filter(games__gt=0).count()) == (0, 0)
    why = "The game is called off, as Asha did not reach the table. No rating has changed."
    told = [message["update"] for name, message in sent if name == "Bilal" and "update" in message]
    assert told[-1]["say"] == [(why, 1)]
    assert why in told[-1]["html"]["status"]
    assert "Play another ranked game" in told[-1]["html"]["between"]
    assert "as you did not reach the table" in party.seen_by(seat)["html"]["status"]
    membership.leave(party.id, people[0].pk)
    assert "as you did not reach" in signed_in(people[0]).get(party.room.get_absolute_url()).text


def test_a_second_no_show_earns_a_wait_and_only_for_its_maker(people):
    for _ in range(2):
        without(people[0], people)[0].run_out_of_time()
    with pytest.raises(RefusedError, match=r"quit or missed several .* 5 minutes"):
        queue.check_may_queue(people[0])
    assert [queue.may_queue_from(user) for user in people[1:]] == [None] * 3
