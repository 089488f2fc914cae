"""A guest's personal link moves one seat, once, and the first browser can take it back."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from games.errors import RefusedError
from games.models import Member, SeatLink
from games.replays import access
from games.rooms import chat, hosting, membership
from games.rooms.adoption import adopt_guest_history
from tests.support.pages import without_tokens
from tests.support.seats import HANDS, Guests
from tests.support.staff import as_guest, guest
from tests.support.tables import Party, person, signed_in

ASHAS = {"QH", "5C", "9S"}


@pytest.fixture
def party(sent):
    return Guests().deal(*HANDS)


def user_of(browser):
    return User.objects.get(pk=browser.session["guest_id"])


def offer(browser, token):
    return browser.post("/my-seat/offer/", {"token": token}).text


def test_the_seat_moves_with_its_name_place_tally_role_and_settings(party):
    User.objects.filter(pk=party.host).update(speaker="built_in")
    line = party.member(0).regular_id
    second = party.carried_from(party.browsers[0])
    seat = party.table.members[0]
    assert (seat.name, seat.is_host, seat.regular_id) == ("Asha", True, line)
    assert (seat.user, seat.user.speaker) == (user_of(second), "built_in")
    assert (party.cards_in(second), party.cards_in(party.browsers[0])) == (ASHAS, set())
    with pytest.raises(RefusedError, match="not in this room"):
        party.move("0 QH")
    party.users[0] = seat.user
    party.move("0 QH")
    assert party.finish().seen_by(1)["html"]["tally"].count("Asha") == 1


def test_the_old_browsers_sockets_are_closed_and_sent_nothing_more(party, monkeypatch):
    old, envelopes = party.member(0), []

    async def note(sent_now):
        envelopes.extend(sent_now)

    token = party.link_of(party.browsers[0])
    monkeypatch.setattr("games.live.broadcast._send", note)
    second = Client()
    second.post("/my-seat/", {"token": token})
    party.users[0] = user_of(second)
    party.move("0 QH, 1 2H")
    assert [message for to, message in envelopes if to.pk == old.pk] == [{"type": "room.departed"}]
    others = [message for to, message in envelopes if to.user != party.users[0]]
    assert "5C" not in without_tokens(json.dumps(others))


def test_nothing_but_the_seat_goes_with_it(sent):
    party = Guests().start().finish()
    earlier, elsewhere = party.game, Party("Zoya")
    membership.join(elsewhere.id, party.users[0])
    second = user_of(party.deal(*HANDS).carried_from(party.browsers[0]))
    assert not access.may_watch(earlier, second)
    assert access.may_watch(earlier, party.users[0])
    assert (elsewhere.table.find(party.host) is not None, second.memberships.count()) == (True, 1)


def test_looking_at_a_link_spends_nothing_and_no_page_or_row_holds_it(party):
    token, preview = party.link_of(party.browsers[0]), Client()
    page = preview.get(f"/my-seat/#{token}").text
    assert "not an invitation" in page
    assert "Asha" not in page
    assert "Asha" in offer(preview, token)
    assert "guest_id" not in preview.session
    assert token not in party.browsers[0].get(party.url).text + str(SeatLink.objects.values())
    assert party.cards_in(party.browsers[0]) == ASHAS


def use_it(party, token):
    Client().post("/my-seat/", {"token": token})


def let_it_age(party, token):
    SeatLink.objects.update(made_at=timezone.now() - timedelta(minutes=10, seconds=1))


@pytest.mark.parametrize(
    ("spend", "why"),
    [
        (use_it, "has been used"),
        (let_it_age, "over 10 minutes old"),
        (lambda party, _: party.browsers[0].post(f"{party.url}seat/link/cancel/"), "cancelled"),
        (lambda party, _: party.link_of(party.browsers[0]), "replaced"),
        (lambda party, _: membership.leave(party.id, party.host), "no longer in the room"),
        (lambda party, _: adopt_guest_history(party.users[0], person("Asha")), "an account"),
    ],
)
def test_a_spent_link_says_why_and_makes_no_guest(party, spend, why):
    token, late = party.link_of(party.browsers[0]), Client()
    spend(party, token)
    assert why in offer(late, token)
    refusal = late.post("/my-seat/", {"token": token})
    assert (refusal.status_code, why in refusal.text) == (410, True)
    assert "guest_id" not in late.session


def test_another_guest_a_spectator_and_an_account_stay_who_they_are(party):
    watcher, account = guest("Watcher"), person("Zoya")
    membership.join(party.id, watcher, only_watching=True)
    holder = party.browsers[0]
    for user in (guest("Other"), watcher, account):
        browser = as_guest(user) if user.is_guest else signed_in(user)
        token = party.link_of(holder)
        assert f"you stay <bdi>{user.name}</bdi>" in offer(browser, token)
        browser.post("/my-seat/", {"token": token})
        assert (party.cards_in(browser), party.cards_in(holder)) == (ASHAS, set())
        assert party.table.members[0].user == user
        holder = browser
    assert [member.name for member in party.table.members] == ["Asha", "Bilal", "Chand"]
    assert holder.post(f"{party.url}seat/link/").status_code == 403


def test_nobody_sees_two_hands_in_one_game(party):
    def tries_for(index, browser):
        return browser.post("/my-seat/", {"token": party.link_of(party.browsers[index])}).text

    assert "has the seat already" in tries_for(0, party.browsers[0])
    assert "held other cards" in tries_for(0, party.browsers[1])
    second = party.carried_from(party.browsers[0])
    party.browsers[0].post(f"{party.url}seat/take-back/")
    assert "held other cards" in tries_for(2, second)
    membership.leave(party.id, party.users[1].pk)
    assert "held other cards" in tries_for(2, party.browsers[1])


def test_the_first_browser_takes_the_seat_back_however_far_it_has_gone(party):
    first = party.browsers[0]
    second = party.carried_from(first)
    third = party.carried_from(second)
    spare = party.link_of(third)
    hosting.change_settings(party.id, user_of(third).pk, {"name": "Mine now"})
    party.room.members.update(is_silenced=True)
    door = first.get(party.url).text
    assert "Your personal link moved your seat" in door
    assert "Join the room" not in door
    first.post(party.url, {"nickname": "Asha"})
    first.post(f"{party.url}seat/take-back/")
    assert party.cards_in(first) == ASHAS
    assert party.table.host.user_id == party.host
    assert "taken back" in third.get(party.url).text
    for later in (second, third):
        assert later.post(f"{party.url}seat/take-back/").status_code == 409
    assert third.post("/my-seat/", {"token": spare}).status_code == 410


def test_a_seat_that_its_new_holder_has_left_is_gone(party):
    second = party.carried_from(party.browsers[0])
    second.post(f"{party.url}leave/")
    second.post(party.url, {"nickname": "Someone"})
    assert party.browsers[0].post(f"{party.url}seat/take-back/").status_code == 409
    assert "Join the room" in party.browsers[0].get(party.url).text


def test_between_games_a_full_table_keeps_its_order_and_its_bot(sent):
    party = Guests(allow_spectators=False)
    hosting.add_bot(party.id, party.host, "baseline")
    before = [member.name for member in party.table.lineup]
    party.carried_from(party.browsers[1])
    assert [member.name for member in party.table.lineup] == before


def test_mutes_blocks_and_silencing_follow_the_seat(party):
    asha, bilal, chand = map(party.member, range(3))
    chat.set_muted(party.id, bilal.user_id, asha.pk, muted=True)
    Block.objects.create(blocker=chand.user, blocked=asha.user)
    Block.objects.create(blocker=asha.user, blocked=bilal.user)
    Member.objects.filter(pk=asha.pk).update(is_silenced=True)
    party.carried_from(party.browsers[0])
    moved, *others = party.table.members
    assert (moved.is_silenced, moved.muted_ids) == (True, [bilal.pk])
    assert all(moved.pk in other.muted_ids for other in others)
