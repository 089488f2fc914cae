"""Move the cards that someone cannot see, and every byte sent to them stays the same."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from games.engine import Power, Rules, TakeCards
from games.engine.cards import PACK
from games.live import passing
from games.live.cards_played import CardsPlayed
from games.live.screens import screen_after_change, whole_screen
from games.live.table import ChangingTable
from games.live.updates import summary_for, update_for
from games.sockets.holding import Holding
from games.tableview.narration import Step
from tests.live.test_play import HANDS
from tests.support.games import random_game, with_hidden_cards_shuffled
from tests.support.screens import link_of, on_screen
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("show_counts", [True, False])
@pytest.mark.parametrize(
    "rules", [Rules(Power.LAST_TWO, TakeCards.ASK), Rules(Power.ALWAYS, TakeCards.FREE, True)]
)
def test_no_update_depends_on_hidden_cards_or_hidden_counts(wait, rules, show_counts):
    party = Party("Asha Bilal Chand Dev", show_counts=show_counts, turn_seconds=0).start()
    party.arrive("Esha")
    link = link_of(party)
    table, rng = party.table, Random(7)

    def everything_sent(state, member, step):
        at_state = replace(table, deal=replace(table.deal, state=state))
        updates = update_for(at_state, member, [step], dealt=False), summary_for(at_state, member)
        moved = ChangingTable(table.room, table.members, at_state.deal, steps=[step])
        moved.only_moved = True
        if cards := CardsPlayed.at(moved):
            cards.update_for(table.people[0])  # What readers share is taken from the first.
        return json.dumps([*updates, cards and cards.update_for(member)])

    def sent_to_a_tv(state, step):
        deal = replace(table.deal, state=state)
        changed = ChangingTable(table.room, table.members, deal, steps=[step])
        changed.tally = table.tally
        return json.dumps([screen_after_change(changed, link), whole_screen(changed, link)])

    for state, events in random_game(rules, 4, rng).steps():
        twin = with_hidden_cards_shuffled(state, None, rng, keep_counts=show_counts)
        assert sent_to_a_tv(twin, Step(events)) == sent_to_a_tv(state, Step(events))
        for member in table.people:
            seat = table.deal.seat_of(member)
            twin = with_hidden_cards_shuffled(state, seat, rng, keep_counts=show_counts)
            step = Step(events)
            assert everything_sent(twin, member, step) == everything_sent(state, member, step)


def test_a_shared_phone_is_sent_no_card_but_those_of_the_hand_that_is_uncovered(wait):
    rules, rng = Rules(Power.LAST_TWO, TakeCards.ASK), Random(11)
    party = Party("Asha Bilal Chand Dev", turn_seconds=0).start()
    party.room.members.filter(user=party.users[1]).update(shares_with=party.member(2))
    table = party.table
    owner = table.people[1]

    def sent_to_the_phone(state, step, holder):
        deal = replace(table.deal, state=state)
        changed = ChangingTable(table.room, table.members, deal, steps=[step])
        changed.__dict__ |= table.__dict__ | {"deal": deal}
        event, holding = passing.event_of_change(changed, owner), Holding()
        holding.dress(event["update"], event["hands"])
        if holder is not None:
            holding.uncover(table.people[holder].pk)
        return json.dumps(holding.dress(event["update"], event["hands"]))

    hands_sent = 0
    for state, events in list(random_game(rules, 4, rng).steps())[::3]:
        for holder in (None, 1, 2):
            twin = with_hidden_cards_shuffled(state, holder, rng, keep_counts=True)
            sent = sent_to_the_phone(state, Step(events), holder)
            assert sent_to_the_phone(twin, Step(events), holder) == sent
            hands_sent += "toolbar" in sent
            assert holder is not None or "toolbar" not in sent
    assert hands_sent > 10


def test_spectators_and_those_who_got_away_see_no_hand():
    party = Party("Asha Bilal Chand Dev").deal(*HANDS, "3H 8C")
    party.arrive("Esha")
    party.move("0 ask, 1 give")
    hands = [party.seen_by(index)["html"]["hand"].count("<button") for index in range(5)]
    assert hands == [6, 0, 3, 2, 0]


def test_a_late_arrival_sees_nothing_of_a_game_closed_to_spectators():
    party = Party(allow_spectators=False).deal(*HANDS)
    party.arrive("Dev")
    party.move("0 QH")
    assert "Hearts" not in json.dumps(party.seen_by(3))


def test_a_tv_shows_nothing_of_a_game_closed_to_spectators():
    party = Party(allow_spectators=False).deal(*HANDS)
    link_of(party)
    before = on_screen(party)
    party.move("0 QH")
    assert on_screen(party) == before
    assert "closed to spectators" in before["status"]
    assert "card" not in json.dumps(on_screen(party.finish()))


def test_a_tv_is_the_same_in_the_hosts_own_browser(client, wait):
    party = Party().deal(*HANDS)
    party.move("0 QH")
    path = link_of(party).get_absolute_url()
    page = signed_in(party.users[0]).get(path).text
    assert page == client.get(path).text
    assert set(re.findall(r"\w+ of (?:Spades|Hearts|Diamonds|Clubs)", page)) == {"Queen of Hearts"}


def test_the_page_names_the_viewers_cards_and_no_others():
    party = Party().deal(*HANDS)
    page = signed_in(party.users[1]).get(party.room.get_absolute_url()).text
    assert {card for card in PACK if f'"c{card}"' in page} == {"2H", "6C", "3S"}
    assert "Queen of Hearts" not in page


def test_the_admin_site_shows_no_hand_and_cannot_be_asked_about_one():
    party = Party().deal(*HANDS)
    admin = person("Root")
    admin.is_staff = admin.is_superuser = True
    admin.save()
    client = signed_in(admin)
    for path in ("game/", f"game/{party.game.pk}/change/", "room/", f"room/{party.id}/change/"):
        page = client.get(f"/admin/games/{path}")
        assert page.status_code == 200
        assert "hands" not in page.text
        assert "&quot;QH" not in page.text
    for query in (
        "games/game/?snapshot__icontains=QH",
        "games/game/?setup__hands__0__icontains=QH",
        "games/room/?games__snapshot__icontains=QH",
        "accounts/user/?seats__game__snapshot__icontains=QH",
    ):
        assert client.get(f"/admin/{query}").status_code == 400
