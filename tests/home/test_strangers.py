"""Play with people, and practice from the ranked queue."""

import pytest

from accounts.models import Switches, User
from games.errors import RefusedError
from games.live.table import read_table
from games.models import Game, Member, Player, Room, Ticket
from games.models.queue import STANDARD_SECONDS
from games.ranked import queue
from games.strangers import dealing, seating
from tests.support.tables import Party, person, ranked_game, signed_in


def people(count):
    return [person(f"Stranger{letter}") for letter in "abcdefgh"[:count]]


def test_strangers_share_a_table_that_is_not_kept_and_deals_when_it_fills(sent):
    first, *others, fifth = people(5)
    room = seating.seat(first)
    assert seating.seat(first) == room
    assert room.is_public
    assert not room.is_kept
    assert [seating.seat(other) for other in others] == [room] * 3
    assert len(read_table(room.pk).running.players) == 4
    assert seating.seat(fifth) != room


def test_the_best_table_is_the_fullest_that_waits_and_would_have_them(sent):
    me = person("Me")
    Party("A1 A2 A3", is_public=True).start()
    Party("B1 B2 B3", is_public=True, seats=3)
    Party("C1 C2 C3")
    Party("D1 D2 D3", is_public=True).users[2].blocks.create(blocked=me)
    me.blocks.create(blocked=Party("E1 E2 E3", is_public=True).users[1])
    Room.objects.filter(pk=Party("F1 F2 F3", is_public=True).id).update(is_locked=True)
    Party("G1 G2 G3", is_public=True, take_cards="off")
    Party("H1 H2 H3", is_public=True).go_offline(0)
    Party("I1 I2 I3", is_public=True, accounts_only=True)
    Party("J1", is_public=True)
    best = Party("K1 K2", is_public=True)
    me.is_guest = True
    assert seating.seat(me) == best.room


def test_any_player_may_deal_with_bots_after_the_wait_and_the_absent_are_left_out(sent, wait):
    host, second = people(2)
    room = seating.seat(host)
    seating.seat(second)
    with pytest.raises(RefusedError, match="a little longer"):
        dealing.deal_with_bots(room.pk, second.pk)
    wait(seconds=16)
    Member.objects.filter(user=host).update(online=False)
    for _tap in range(2):
        dealing.deal_with_bots(room.pk, second.pk)
    assert [seat.user for seat in Game.objects.get().players.all()] == [second, None, None, None]


def test_a_stranger_cannot_deal_for_a_rooms_own_host_but_can_move_on(sent, client):
    party = Party("Asha", is_public=True)
    waiting = f"{client.post('/play/people/').url}waiting/"
    assert party.room.code in waiting
    assert "leave this table" in client.get(waiting).text
    assert client.post(f"{waiting}start/").status_code == 403
    moved = client.post(f"{waiting}start/", {"elsewhere": "yes"})
    assert moved["HX-Redirect"] == Game.objects.get().room.get_absolute_url()
    assert len(party.table.people) == 1


def test_a_site_that_is_closed_to_guests_makes_none(sent, client):
    Switches.objects.update_or_create(pk=1, defaults={"guests_allowed": False})
    assert client.post("/play/people/").status_code == 403
    assert not User.objects.exists()


def test_practice_keeps_their_place_and_is_no_loss_when_their_match_is_dealt(sent):
    users = people(4)
    client = signed_in(users[0])
    assert client.post("/ranked/practice/").url == "/ranked/"
    assert not Room.objects.exists()
    queue.join(users[0], STANDARD_SECONDS)
    assert client.post("/ranked/practice/").url == client.post("/ranked/practice/").url
    practice = Game.objects.get()
    assert practice.is_practice
    assert Ticket.objects.present().count() == 1
    ranked_game(users)
    practice.refresh_from_db()
    assert practice.is_aborted
    assert practice.room.closed_at
    assert not any(seat.lost for seat in Player.objects.all())
