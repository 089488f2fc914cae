from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import Rules
from games.errors import RefusedError
from games.live import capacity
from games.models import Game, Player, Proposal, Ticket
from games.ranked import ledger, matchmaking, queue
from games.rooms import hosting, membership
from tests.support.races import at_once
from tests.support.tables import Party, end_by_leaving, person, ranked_game, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return [person(name) for name in ("Asha", "Bilal", "Chand", "Dev")]


def all_join(users, seconds=20):
    for user in users:
        queue.join(user, seconds)


def waited(seconds):
    Ticket.objects.update(joined_at=timezone.now() - timedelta(seconds=seconds))


def test_nothing_is_dealt_until_all_four_confirm_and_then_the_rules_are_fixed(four):
    all_join(four)
    for user in four[:3]:
        queue.confirm(user)
    assert not Game.objects.exists()
    queue.confirm(four[3])
    table = Party.in_room(queue.current_ranked_room(four[0])).table
    room = table.room
    assert (room.rules, room.turn_seconds, room.on_timeout) == (Rules(), 20, "drop")
    assert (room.show_counts, table.host, Ticket.objects.count()) == (True, None, 0)
    with pytest.raises(RefusedError, match="Only the host"):
        hosting.change_settings(room.pk, four[0].pk, {"chat": "off"})
    with pytest.raises(RefusedError, match="only its players"):
        membership.join(room.pk, person("Esha"))


def test_seats_are_not_in_the_order_of_the_queue():
    orders = set()
    for round_ in range(6):
        users = [person(f"{name}{round_}") for name in "abcd"]
        orders.add("".join(user.name[0] for user in ranked_game(users).users))
    assert len(orders) > 1


def test_someone_who_walked_away_loses_only_their_ticket(four):
    all_join(four)
    joined = list(Ticket.objects.values_list("joined_at", flat=True))
    for user in four[1:]:
        queue.confirm(user)
    Proposal.objects.update(expires_at=timezone.now())
    matchmaking.sweep()
    assert list(Ticket.objects.values_list("joined_at", "confirmed", "proposal")) == [
        (at, False, None) for at in joined[1:]
    ]
    assert (Game.objects.exists(), four[0].rating_changes.exists()) == (False, False)


def test_a_full_site_makes_no_match_and_takes_nobodys_place(four, monkeypatch):
    all_join(four)
    Proposal.objects.update(expires_at=timezone.now())
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    matchmaking.sweep()
    assert (Ticket.objects.count(), Proposal.objects.count()) == (4, 0)
    assert "too busy" in signed_in(four[0]).get("/ranked/status/").text


def test_a_closed_page_leaves_the_queue_by_itself(four):
    all_join(four[:2])
    Ticket.objects.update(seen_at=timezone.now() - timedelta(minutes=2))
    queue.check_in(four[0])
    matchmaking.sweep()
    assert Ticket.objects.get().user == four[0]


def test_the_two_queues_are_apart_and_a_player_is_in_only_one(four):
    all_join(four[:3], 30)
    all_join(four[3:] * 2, 20)
    assert (Ticket.objects.count(), Proposal.objects.count()) == (4, 0)
    queue.join(four[3], 30)
    for user in four:
        queue.confirm(user)
    assert Game.objects.get().room.turn_seconds == 30


def test_alone_on_the_site_bots_are_offered_after_a_wait_and_labelled(four):
    client = signed_in(four[0])
    assert "Fill the table" not in client.post("/ranked/join/", follow=True).text
    with pytest.raises(RefusedError, match="a little longer"):
        queue.fill_with_bots(four[0])
    waited(16)
    assert "Fill the table" in client.get("/ranked/status/").text
    reply = client.post("/ranked/bots/", headers={"HX-Request": "true"})
    page = client.get(reply.context["queue"].table_url)
    assert sorted(Player.objects.values_list("bot", flat=True)) == [
        "",
        "baseline",
        "baseline",
        "careless",
    ]
    assert page.text.count('<small class="tag">bot</small>') >= 3


def test_others_waiting_are_asked_to_a_table_with_bots_and_may_keep_waiting(four):
    all_join(four[:3])
    waited(16)
    queue.fill_with_bots(four[0])
    queue.wait_for_people(four[2])
    queue.fill_with_bots(four[0])
    queue.confirm(four[1])
    assert {player.user for player in Player.objects.all()} == {four[0], four[1], None}
    assert Ticket.objects.get().user == four[2]


def test_a_request_for_bots_that_crossed_a_table_of_people_confirms_nothing(four):
    all_join(four)
    waited(16)
    queue.fill_with_bots(four[0])
    for user in four[1:]:
        queue.leave(user)
    matchmaking.sweep()
    assert not Game.objects.exists()
    assert "that table fell through" in signed_in(four[0]).get("/ranked/status/").text


def test_nobody_queues_until_their_ranked_game_is_over_and_rated(four):
    party = ranked_game(four)
    membership.leave(party.id, four[0].pk)
    with pytest.raises(RefusedError, match="still being played"):
        queue.join(four[0], 20)
    party.finish()
    queue.join(four[0], 20)
    assert not party.game.awaits_rating
    assert Ticket.objects.get().points == four[0].rating_changes.get().points < 1500


def test_a_guest_is_asked_to_sign_up(client):
    client.post("/play/bots/")
    assert "Sign up to play ranked" in client.post("/ranked/join/", follow=True).text
    assert not Ticket.objects.exists()


def test_a_quitter_ranks_last_and_waits_longer_each_time(four, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    waits = []
    for _ in range(3):
        party = ranked_game(four)
        game = end_by_leaving(party, [party.users.index(four[0])]).game
        ledger.rate_finished_games()
        assert game.players.get(user=four[0]).place == 4
        until = queue.may_queue_from(four[0])
        waits.append(until and until - timezone.now())
        if until:
            with pytest.raises(RefusedError, match=r"You can queue in 1?5 minutes"):
                queue.join(four[0], 20)
            time_machine.move_to(until, tick=False)
    assert waits == [None, timedelta(minutes=5), timedelta(minutes=15)]


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("no_nudges")
def test_forty_who_join_at_once_from_two_tabs_are_each_seated_exactly_once(settings):
    settings.OFFLINE_AFTER_SECONDS = 600  # They have no pages to keep them present.
    users = [person(f"player{number}") for number in range(40)]
    joins = [lambda user=user: queue.join(user, 20) for user in users]
    assert at_once(*joins, *joins[:8]) == []
    # Joining again races with the deal of one's own table.
    at_once(
        *(lambda user=user: queue.confirm(user) for user in users), *joins[:8], matchmaking.sweep
    )
    assert Counter(Player.objects.values_list("user", flat=True)) == {user.pk: 1 for user in users}
    assert (Game.objects.count(), Ticket.objects.count(), Proposal.objects.count()) == (10, 0, 0)
