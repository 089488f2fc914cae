"""Two people play from one phone. Its secrecy is in tests/live/test_secrecy.py."""

import json

import pytest
from django.test import Client

from games.engine import TakeCards
from games.errors import RefusedError
from games.models import Room
from games.rooms import chat, hosting, membership, splitting
from games.sockets import passes
from games.sockets.holding import Holding
from tests.rooms.test_seat_links import user_of
from tests.support.seats import HANDS, Guests
from tests.support.staff import as_guest, guest


class Sharing(Guests):
    """Asha hosts, and Dev plays from her phone. The seats go Asha, Bilal, Dev."""

    def __init__(self, **settings):
        super().__init__(**settings)
        membership.leave(self.id, self.users.pop().pk)
        self.phone, self.page = self.browsers[0], f"{self.url}one-phone/"
        self.phone.post(self.page, {"nickname": "Dev"})
        self.users.append(self.table.people[-1].user)

    def pass_of(self, browser, code=None):
        cookies = {name: cookie.value for name, cookie in browser.cookies.items()}
        return passes.admit(browser.session.session_key, code or self.room.code, cookies)

    def shown(self, holder=None):
        arrival, holding = passes.arrive(self.pass_of(self.phone), None), Holding()
        holding.dress(arrival.update, arrival.hands)
        if holder is not None:
            holding.uncover(self.member(holder).pk)
        return holding.dress(arrival.update, arrival.hands)["html"]

    @property
    def present(self):
        return [person.name for person in self.table.people]


@pytest.fixture
def party(sent):
    return Sharing(take_cards=TakeCards.ASK)


def test_each_has_a_seat_and_a_line_and_the_others_see_that_they_share(party):
    party.deal(*HANDS, leader=1)
    assert len({member.regular_id for member in party.table.people}) == 3
    others_view = party.seen_by(1)["html"]
    assert "one phone with <bdi>Asha" in others_view["people"]
    assert sum("one phone" in html for key, html in others_view.items() if "seat-" in key) == 2
    assert (party.cards_in(party.phone), "both leave" in party.shown()["rules"]) == (set(), True)

    party.move("1 ask")
    assert "There is a question for <bdi>Dev</bdi>. Pass the phone" in party.shown()[
        "onlooker"
    ].replace("&#32;", " ")
    assert ["give" in party.shown(who)["question"] for who in (None, 0, 2)] == [False, False, True]
    answer = {"do": "refuse", "game": party.game.key, "seq": 1, "as": party.member(2).pk}
    passes.perform(party.pass_of(party.phone), answer)
    assert party.game.seq == 2
    with pytest.raises(RefusedError, match="“as”"):
        passes.perform(party.pass_of(party.phone), {"do": "uncover", "as": party.member(1).pk})


def test_the_owners_other_browser_has_neither_the_guests_hand_nor_their_moves(party):
    party.deal(*HANDS)
    laptop = party.pass_of(as_guest(party.users[0]))
    assert "King of Hearts" not in json.dumps(passes.arrive(laptop, None))
    with pytest.raises(RefusedError, match="“as”"):
        passes.perform(laptop, {"do": "uncover", "as": party.member(2).pk})


def test_a_hand_is_covered_when_its_time_runs_out_and_the_phone_is_asked_for(sent):
    party, holding = Sharing(turn_seconds=15, on_timeout="stand_in").deal(*HANDS), Holding()

    def holder():
        update, _chat, hands = passes.arrive(party.pass_of(party.phone), None)
        return holding.dress(update, hands).get("holder")

    holder(), holding.uncover(party.member(0).pk)
    assert holder() == party.member(0).pk
    party.run_out_of_time()
    party.let_the_server_move()
    assert "A bot is playing for <bdi>Asha" in party.shown()["onlooker"]
    assert "take_back" in party.shown(0)["question"]
    party.move("1 2H")
    assert (holder(), "Pass the phone to <bdi>Dev" in party.shown()["onlooker"]) == (None, True)


def test_a_spectators_words_are_kept_from_the_phone_while_either_plays(party):
    membership.join(party.id, watcher := guest("Esha"))
    membership.set_only_watching(party.id, party.host, only_watching=True)
    hosting.add_bot(party.id, party.host, "baseline")
    membership.set_only_watching(party.id, watcher.pk, only_watching=True)
    party.deal(*HANDS)
    chat.say(party.id, watcher.pk, "Bilal has no clubs")
    assert passes.read_chat(party.pass_of(party.phone)) == []
    assert party.shown()["onlooker"].count("data-uncover") == 1


def test_leaving_together_and_one_at_a_time(party):
    party.phone.post(party.page, {"do": "sharer_leaves"})
    assert (party.present, party.pass_of(party.phone).sharer) == (["Asha", "Bilal"], None)
    party.phone.post(party.page, {"guest": party.users[2].pk})
    party.phone.post(party.page, {"do": "owner_leaves"})
    assert (party.present, user_of(party.phone)) == (["Bilal", "Dev"], party.users[2])
    party.phone.post(party.page, {"guest": party.host})
    assert party.present == ["Bilal", "Dev", "Asha"]
    party.phone.post(f"{party.url}leave/")
    assert party.present == ["Bilal"]


def test_who_may_not_share(party):
    def refusal(browser, **data):
        return browser.post(party.page, data, follow=True).text

    assert "from this phone already" in refusal(party.phone, nickname="Esha")
    assert "That is you" in refusal(party.browsers[1], nickname="Bilal")
    assert "signed out of this browser" in refusal(party.browsers[1], guest=party.users[2].pk)
    with pytest.raises(RefusedError, match="must stay private"):
        hosting.change_settings(party.id, party.host, {"is_public": True})
    Room.objects.update(is_public=True)
    refusal(party.browsers[1], nickname="Esha"), refusal(Client(), nickname="Esha")
    assert party.present == ["Asha", "Bilal", "Dev"]


def test_they_share_it_at_a_second_table_too(party):
    for name in ("Esha", "Faiz", "Gul"):
        membership.join(party.id, guest(name))
    splitting.split(party.id, party.host)
    splitting.move(party.id, party.host, party.member(2).pk, to_second=True)
    second = party.room.second_tables.get()
    assert party.pass_of(party.phone, second.code).sharer.user_id == party.users[2].pk
    party.phone.post(party.page, {"do": "sharer_leaves"})
    party.phone.post(party.page, {"nickname": "Heer"})
    heer = party.pass_of(party.phone, second.code).sharer
    assert second.members.get(pk=heer.member_id).name == "Heer"
