"""Picking one's name at the door gives a line in the record, on a host's word, and nothing else."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import SanctionKind, User
from games.kept import owning
from games.kept.record import merging
from games.models import Notification, Room, SeatClaim
from games.rooms import chat, membership, regulars
from tests.kept.conftest import Family
from tests.rooms.test_seat_links import user_of
from tests.support.seats import HANDS, Guests, set_online
from tests.support.staff import as_guest, guest, make_moderator, punish
from tests.support.tables import signed_in


class WithNani(Family):
    """Asha owns it, and Bilal has an account too. Nani is a guest, and all have gone home."""

    def __init__(self):
        super().__init__("Asha Bilal")
        self.users.append(guest("Nani"))
        self.come(2)
        chat.say(self.id, self.host, "Between us")
        self.url, self.line = self.room.get_absolute_url(), self.regular(2)
        self.go_home().let_pass(days=7)

    def pick(self, index=2, browser=None):
        self.browser = browser or Client()
        return self.browser.post(f"{self.url}people/{self.member(index).pk}/claim/", follow=True)

    @property
    def newcomer(self):
        return self.room.members.get(user=user_of(self.browser))

    def answer(self, index=0, agrees="yes"):
        url = f"{self.url}people/{self.newcomer.pk}/name/"
        return signed_in(self.users[index]).post(url, {"agrees": agrees, "line": self.line})

    @property
    def present(self):
        return [person.name for person in self.table.people]


@pytest.fixture
def family(sent):
    return WithNani()


def test_they_play_at_once_and_only_a_cohost_joins_them_to_their_line(family):
    assert "That’s me:" in Client().get(family.url).text
    family.come(1).pick()
    assert (family.present, family.table.host.name) == (["Bilal", "Nani"], "Bilal")
    assert (family.answer(1).status_code, family.newcomer.regular_id == family.line) == (403, False)
    assert "same person" not in family.seen_by(1)["html"]["claim"]
    assert Notification.objects.standing().get().user == family.owner
    assert "asks for the record of" in signed_in(family.owner).get(f"{family.url}people/").text
    assert "asks for the record of" in family.come(0).seen_by(0)["html"]["claim"]

    family.answer()
    assert (family.newcomer.regular_id, family.newcomer.asks_to_be) == (family.line, None)
    assert sorted(p.name for p in regulars.people_of(family.room)) == ["Asha", "Bilal", "Nani"]
    assert chat.history_for(family.table, family.newcomer) == []
    assert (family.answer().status_code, Notification.objects.standing().count()) == (409, 0)

    # Either browser now needs nobody's word, and takes the other's place.
    as_guest(family.users[2]).post(family.url, {"nickname": "Nani"})
    assert (family.present, family.table.people[1].user) == (
        ["Bilal", "Nani", "Asha"],
        family.users[2],
    )
    assert "in another browser" in family.browser.get(family.url).text
    family.deal(*HANDS)
    refusal = family.browser.post(family.url, {"nickname": "Nani"})
    assert "You have a seat here" in refusal.text


def test_the_owner_can_take_back_a_yes(family):
    family.pick()
    family.answer()
    merging.undo(family.id, family.owner, merging.latest_merge(family.room).row.pk)
    assert family.newcomer.regular_id != family.regular(2)


def test_a_no_leaves_them_their_own_line_and_a_yes_never_seats_one_person_twice(family):
    family.pick()
    family.come(2)
    assert "cannot sit twice" in family.answer().text
    family.answer(agrees="no")
    assert (family.newcomer.asks_to_be, family.newcomer.regular_id == family.line) == (None, False)


def test_an_accounts_name_leads_to_signing_in_without_the_last_guests_games(family):
    nanis = as_guest(family.users[2])
    page = family.pick(1, nanis)
    assert (page.request["PATH_INFO"], "guest_id" in nanis.session) == ("/accounts/login/", False)
    assert family.present == []


def ban(family):
    owning.ban(family.id, family.owner, family.line)


def bar(family):
    family.room.members.update(barred_until=timezone.now() + timedelta(minutes=5))


def time_out(family):
    punish(make_moderator("Mod"), family.users[2], SanctionKind.CHAT)


def block(family):
    family.owner.blocks.create(blocked=family.users[2])


def go_public(family):
    Room.objects.update(is_public=True)
    assert "Nani" not in Client().get(family.url).text


@pytest.mark.parametrize("happen", [ban, bar, time_out, block, go_public])
def test_names_that_cannot_be_picked(family, happen):
    happen(family)
    family.pick()
    assert (family.present, User.objects.filter(is_guest=True).count()) == ([], 1)


def test_a_mute_follows_the_name(family):
    family.room.members.filter(regular=family.line).update(is_silenced=True)
    family.room.members.filter(user=family.owner).update(muted_ids=[family.member(2).pk])
    family.pick()
    assert family.newcomer.is_silenced
    assert family.newcomer.pk in family.member(0).muted_ids


def test_picking_is_limited(family):
    browser, statuses = Client(), []
    for _ in range(4):
        statuses.append(family.pick(browser=browser).status_code)
        membership.leave(family.id, user_of(browser).pk)
    assert statuses == [200, 200, 200, 429]


@pytest.mark.parametrize("voters", [(0, 1), (1,)])
def test_a_claimed_seat_brings_its_line_only_on_a_cohosts_word_and_not_once_taken_back(
    family, voters
):
    family.come(0, 1, 2).deal(*HANDS)
    for name in {"Asha", "Nani"} - {family.users[index].name for index in voters}:
        set_online(family.room.code, name, False)
    family.pick()
    for index in voters:
        answer = f"{family.url}claims/{SeatClaim.objects.get().pk}/answer/"
        signed_in(family.users[index]).post(answer, {"agrees": "yes"})
    lines = (family.newcomer.regular_id, family.newcomer.asks_to_be_id)
    assert lines.index(family.line) == (0 if 0 in voters else 1)
    as_guest(family.users[2]).post(f"{family.url}seat/take-back/")
    assert family.line not in (family.newcomer.regular_id, family.newcomer.asks_to_be_id)
    assert (family.regular(2), len(regulars.people_of(family.room))) == (family.line, 3)


def test_in_a_room_that_is_not_kept_a_host_who_came_later_cannot_agree(sent):
    party, browser = Guests(), Client()
    chand = party.member(2)
    membership.leave(party.id, party.users[2].pk)
    membership.join(party.id, later := guest("Dev"))
    browser.post(f"{party.url}people/{chand.pk}/claim/")
    url = f"{party.url}people/{party.table.people[-1].pk}/name/"
    for user in party.users[:2]:
        membership.leave(party.id, user.pk)
    yes = {"agrees": "yes", "line": chand.regular_id}
    assert "was here with them" in as_guest(later).post(url, yes).text
    membership.join(party.id, party.users[1])
    membership.leave(party.id, later.pk)
    assert "was here with them" in browser.post(url, yes).text
