"""“That's me” needs an offline guest's seat and a yes from every other player who is there."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Room, SeatClaim
from games.rooms import chat, membership, presence
from games.rooms.seats import claims, links
from games.rooms.seats.subjects import CLAIM
from tests.rooms.test_seat_links import ASHAS, user_of
from tests.support.pages import without_tokens
from tests.support.races import at_once
from tests.support.seats import HANDS, Guests
from tests.support.staff import as_guest, guest


class Claimable(Guests):
    """Asha is offline in a running game."""

    def __init__(self, **settings):
        super().__init__(**settings)
        self.deal(*HANDS).set_online(0, False)
        self.seat = self.member(0).pk

    def ask(self, browser=None):
        self.stranger = browser or Client()
        return self.stranger.post(f"{self.url}people/{self.seat}/claim/", follow=True)

    def answer(self, index, agrees="yes"):
        url = f"{self.url}claims/{SeatClaim.objects.last().pk}/answer/"
        return self.browsers[index].post(url, {"agrees": agrees})

    def outcome_page(self):
        return self.stranger.get(f"{self.url}claims/{SeatClaim.objects.last().pk}/", follow=True)

    def is_asked(self, index):
        return "says that they are Asha" in self.seen_by(index)["html"]["claim"]


@pytest.fixture
def party(sent):
    return Claimable()


def test_the_seat_moves_only_when_all_have_agreed_and_its_owner_takes_it_back(party):
    assert "That’s me:" in Client().get(party.url).text
    assert "are being asked whether you are Asha" in party.ask().text
    assert (party.is_asked(1), party.is_asked(2)) == (True, True)
    party.answer(1), party.answer(1)
    assert (party.is_asked(1), party.cards_in(party.stranger)) == (False, set())
    party.answer(2)
    assert party.outcome_page().request["PATH_INFO"] == party.url
    assert (party.cards_in(party.stranger), party.is_asked(2)) == (ASHAS, False)
    assert "said that they were you" in party.browsers[0].get(party.url).text
    party.browsers[0].post(f"{party.url}seat/take-back/")
    assert (party.cards_in(party.browsers[0]), party.cards_in(party.stranger)) == (ASHAS, set())


def test_a_stranger_who_is_watching_their_own_seat_asks_at_the_table(party, sent):
    party.users.append(guest("Asha again"))
    membership.join(party.id, party.users[3])
    assert "That’s me:" in party.seen_by(3)["html"]["claim"]
    assert "That’s me:" not in party.seen_by(1)["html"]["claim"]
    claims.make(party.id, party.users[3], party.seat)
    assert "are being asked" in party.seen_by(3)["html"]["claim"]
    party.answer(1)
    to_them = str([message for name, message in sent if name == "Asha again"])
    assert "5C" not in without_tokens(to_them)
    party.answer(2)
    assert [member.name for member in party.table.members] == ["Asha", "Bilal", "Chand"]
    assert party.cards_in(as_guest(party.users[3])) == ASHAS


def refuse(party):
    party.answer(2, "no")


def come_back(party):
    presence.arrive(party.id, party.host)


def deal_again(party):
    party.finish().deal(*HANDS)


def wait_too_long(party):
    SeatClaim.objects.update(made_at=timezone.now() - timedelta(minutes=2, seconds=1))


def go_public(party):
    Room.objects.update(is_public=True)


def stop_asking(party):
    party.stranger.post(f"{party.url}claims/withdraw/")


@pytest.mark.parametrize("is_swept", [True, False])
@pytest.mark.parametrize(
    ("happen", "told"),
    [
        (refuse, "A player said no"),
        (come_back, "came back, and keeps the seat"),
        (deal_again, "The table changed"),
        (go_public, "The table changed"),
        (wait_too_long, "answered in time"),
        (stop_asking, "You no longer ask"),
    ],
)
def test_what_ends_a_claim_beats_the_last_yes(party, happen, told, is_swept):
    party.ask()
    party.answer(1)
    happen(party)
    claims.sweep() if is_swept else party.answer(2)
    assert told in party.outcome_page().text
    assert party.answer(2).status_code == 409
    assert (party.cards_in(party.stranger), party.is_asked(2)) == (set(), False)


def test_going_offline_is_no_yes_and_whoever_returns_is_asked_too(party):
    party.set_online(2, False)
    party.ask()
    party.set_online(2, True)
    party.answer(1)
    assert (party.is_asked(2), party.cards_in(party.stranger)) == (True, set())
    party.answer(2, "no")
    party.ask()
    party.set_online(2, False)
    party.answer(1)
    claims.sweep()
    assert party.cards_in(party.stranger) == set()


def test_nobodys_consent_is_not_enough_and_a_spectator_has_no_say(party):
    party.browsers.append(as_guest(friend := guest("Friend")))
    membership.join(party.id, friend)
    party.ask()
    assert party.answer(3).status_code == 403
    party.answer(1, "no")
    party.set_online(1, False), party.set_online(2, False)
    assert "No other player is here to agree" in party.ask().text
    party.set_online(2, True)
    party.ask()
    party.room.members.filter(user=party.users[2]).update(left_at=timezone.now())
    claims.sweep()
    assert "answered in time" in party.outcome_page().text


def test_who_cannot_ask(party):
    assert "held other cards" in party.ask(party.browsers[1]).text
    User.objects.filter(pk=party.host).update(is_guest=False)
    assert "belongs to an account" in party.ask().text
    User.objects.filter(pk=party.host).update(is_guest=True)
    party.set_online(0, True)
    assert "someone who is not online" in party.ask().text
    party.set_online(0, False)
    Room.objects.update(is_locked=True)
    assert "locked to newcomers" in party.ask().text
    Room.objects.update(is_locked=False, is_public=True)
    refusal = party.ask().text
    assert ("only in a private room" in refusal, "That’s me" in refusal) == (True, False)
    assert (SeatClaim.objects.count(), User.objects.count()) == (0, 3)


def test_asking_is_limited_for_a_person_and_for_an_address(party):
    def statuses(browsers):
        found = []
        for browser in browsers:
            found.append(party.ask(browser).status_code)
            party.answer(1, "no")
        return found

    assert statuses([Client()] * 4) == [200, 200, 200, 429]
    assert statuses([None] * 7) == [200] * 6 + [429]


def test_a_full_room_without_spectators_gives_the_seat_and_none_of_its_chat(sent):
    party = Claimable(seats=3, allow_spectators=False)
    User.objects.filter(pk=party.host).update(voice="Asha’s own")
    chat.say(party.id, party.users[1].pk, "Between us")
    assert "That’s me:" in Client().get(party.url).text
    party.ask()
    party.answer(1), party.answer(2)
    table, user = party.table, user_of(party.stranger)
    assert party.cards_in(party.stranger) == ASHAS
    assert (chat.history_for(table, table.member(user.pk)), user.voice) == ([], "")


def test_only_the_claimant_learns_of_a_claim(party):
    party.ask()
    claim = SeatClaim.objects.get()
    readers = (claim.claimant, party.users[1], None)
    assert [CLAIM.state_for(user, str(claim.pk)) for user in readers] == ["open", None, None]
    for other in (Client(), party.browsers[1]):
        assert other.get(f"{party.url}claims/{claim.pk}/").status_code == 404


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("no_nudges")
class TestRaces:
    def holders(self, party):
        return [player.member.user for player in party.table.deal.players]

    def test_of_two_claimants_one_is_heard(self):
        party, strangers = Claimable(), [guest("One"), guest("Two")]
        refusals = at_once(*(lambda u=u: claims.make(party.id, u, party.seat) for u in strangers))
        assert (len(refusals), SeatClaim.objects.count()) == (1, 1)

    def test_of_two_browsers_with_one_link_one_gets_the_seat(self):
        party, users = Claimable(), [guest("One"), guest("Two")]
        token = links.make(party.id, party.host)
        refusals = at_once(*(lambda u=u: links.use(token, u, is_new=False) for u in users))
        assert refusals == ["This link has been used, and it works only once."]
        assert len(party.table.members) == 3

    def test_the_last_yes_and_the_owners_return_leave_one_holder(self):
        party, stranger = Claimable(), guest("One")
        claim = claims.make(party.id, stranger, party.seat)
        claims.answer(party.id, party.users[1].pk, claim.pk, agrees=True)
        refusals = at_once(
            lambda: claims.answer(party.id, party.users[2].pk, claim.pk, agrees=True),
            lambda: presence.arrive(party.id, party.host),
        )
        holder = stranger if refusals else party.users[0]
        assert self.holders(party)[0] == holder
        assert [member.user for member in party.table.members] == self.holders(party)
