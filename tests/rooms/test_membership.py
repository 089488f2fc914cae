import pytest

from games.errors import RefusedError
from games.models import Member
from games.rooms import admission, hosting, membership
from tests.support.tables import Party, person

pytestmark = pytest.mark.django_db


def names(members):
    return [member.name for member in members]


def test_game_after_game_the_dealer_moves_left_and_losses_are_tallied():
    party = Party("Asha", bots=2)
    games = [party.start().finish().game for _ in range(4)]
    first = games[0].dealer
    assert [game.dealer for game in games] == [(first + n) % 3 for n in range(4)]
    for seat, line in enumerate(party.table.tally):
        lost = sum(game.players.get(seat=seat).lost for game in games)
        assert (line.games, line.losses) == (4, lost)


def test_the_deal_passes_left_even_when_the_dealer_has_gone():
    party = Party("Asha Bilal Chand Dev").deal("2H", "3H", "4H", "5H").finish()
    membership.leave(party.id, party.host)
    hosting.start_game(party.id, party.users[1].pk)
    assert party.game.players.get(seat=party.game.dealer).name == "Bilal"


def test_the_deal_passes_left_though_the_dealer_sat_out_and_came_back():
    party = Party("Asha Bilal Chand Dev").deal("2H", "3H", "4H", "5H").finish().start().finish()
    for only_watching in (True, False):
        membership.set_only_watching(party.id, party.users[1].pk, only_watching=only_watching)
    game = party.start().game
    assert game.players.get(seat=game.dealer).name == "Chand"


def test_a_late_arrival_watches_and_then_takes_a_bots_seat():
    party = Party("Asha", bots=3).start()
    party.arrive("Bilal")
    assert "dealt in next time" in party.put_to(1)
    assert names(party.game.players.all()) == ["Asha", "Koel", "Mynah", "Bulbul"]
    party.finish().start()
    assert names(party.game.players.all()) == ["Asha", "Koel", "Mynah", "Bilal"]


def test_people_wait_for_a_seat_in_order_of_arrival():
    party = Party("Asha Bilal Chand Dev Esha", seats=3)
    membership.set_only_watching(party.id, party.users[1].pk, only_watching=True)
    membership.set_only_watching(party.id, party.users[1].pk, only_watching=False)
    assert names(party.table.lineup) == ["Asha", "Chand", "Dev"]


def test_a_room_without_spectators_turns_away_whoever_would_be_one():
    party = Party(seats=4, allow_spectators=False)
    with pytest.raises(RefusedError, match="does not allow spectators"):
        party.arrive("Dev", only_watching=True)
    party.arrive("Esha")
    with pytest.raises(RefusedError, match="Every seat is taken"):
        party.arrive("Farah")


def test_a_room_holds_a_stated_number_of_people(monkeypatch):
    monkeypatch.setattr(admission, "MAX_PEOPLE", 3)
    with pytest.raises(RefusedError, match="holds 3 people"):
        Party().arrive("Dev")


def test_two_people_with_one_name_are_told_apart():
    party = Party("Asha")
    twin = person("guest1")
    twin.is_guest, twin.nickname = True, "ASHA"
    membership.join(party.id, twin)
    assert names(party.table.members) == ["Asha", "ASHA 2"]


def test_when_the_host_leaves_a_player_who_is_online_takes_over():
    party = Party("Asha Bilal Chand", bots=1)
    Member.objects.filter(name="Bilal").update(online=False)
    membership.leave(party.id, party.host)
    assert party.table.host.name == "Chand"


def test_the_last_person_to_leave_closes_the_room_and_bots_finish_its_game():
    party = Party("Asha", bots=3).start()
    membership.leave(party.id, party.host)
    party.let_the_server_move()
    assert party.table.room.closed_at is not None
    assert party.game.players.get(seat=0).lost
    with pytest.raises(RefusedError, match="closed"):
        party.arrive("Bilal")


@pytest.mark.parametrize(
    "act",
    [
        hosting.start_game,
        lambda *who: hosting.add_bot(*who, "steady"),
        lambda *who: hosting.change_settings(*who, {"seats": 8}),
        lambda *who: hosting.remove(*who, Member.objects.get(name="Chand").pk),
    ],
)
def test_only_the_host_hosts(act):
    party = Party()
    with pytest.raises(RefusedError, match="Only the host"):
        act(party.id, party.users[1].pk)


def test_a_game_needs_three_and_a_bot_needs_a_seat():
    with pytest.raises(RefusedError, match="at least three"):
        Party("Asha", bots=1).start()
    with pytest.raises(RefusedError, match="Every seat is taken"):
        Party("Asha", bots=3, seats=3)


def test_rules_change_only_between_games_but_chat_at_any_time():
    party = Party().start()
    with pytest.raises(RefusedError, match="between games"):
        hosting.change_settings(party.id, party.host, {"show_counts": False})
    hosting.change_settings(party.id, party.host, {"chat": "off", "show_counts": True})
    assert "Off" in party.seen_by(1)["html"]["rules"]


def test_during_a_game_the_host_removes_the_offline_and_spectators_but_no_connected_player():
    party = Party("Asha Bilal Chand Dev").deal("2H 2C", "3H 3C", "4H 4C", "5H 5C", leader=1)
    party.arrive("Esha")
    with pytest.raises(RefusedError, match="connected player"):
        hosting.remove(party.id, party.host, party.member(1).pk)
    hosting.remove(party.id, party.host, party.member(4).pk)
    Member.objects.filter(name="Bilal").update(online=False)
    hosting.remove(party.id, party.host, party.member(1).pk)
    assert party.state.dropped == (1,)
    assert names(party.table.members) == ["Asha", "Chand", "Dev"]


def test_someone_removed_stays_out_for_a_while_unless_they_were_merely_offline():
    party = Party()
    Member.objects.filter(name="Chand").update(online=False)
    for index in (1, 2):
        hosting.remove(party.id, party.host, party.member(index).pk)
    membership.join(party.id, party.users[2])
    with pytest.raises(RefusedError, match="host removed you"):
        membership.join(party.id, party.users[1])


def test_a_family_of_six_is_told_of_the_missing_seats_and_gets_them_in_one_tap(sent):
    party = Party("Asha Bilal Chand Dua Esha Farid")
    assert "Waiting for a seat: Esha, Farid." in party.seen_by(0)["html"]["between"]
    assert "Every seat is taken" in party.seen_by(5)["html"]["status"]
    hosting.add_seats(party.id, party.host)
    assert 'id="unseated"' not in party.seen_by(0)["html"]["between"]
    assert len(party.start().state.hands) == 6


def test_everyone_sees_who_waits_for_a_seat_and_more_than_three_are_counted():
    party = Party("Asha Bilal Chand Dua Esha Farid Gul", seats=3)
    assert "4 people have no seat." in party.seen_by(1)["html"]["between"]
    assert "are number 1 in line" in party.start().put_to(6)
