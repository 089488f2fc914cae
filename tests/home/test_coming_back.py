"""What the home page tells someone who comes back, and what it keeps from them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.home.subjects import HOME
from games.models import Member, Regular
from games.rooms import membership
from tests.kept.conftest import Family
from tests.support.events import Evening
from tests.support.tables import Party, signed_in
from tournaments.models import Entry, EntryStatus

pytestmark = pytest.mark.usefixtures("sent")


def home_of(user):
    return signed_in(user).get("/").text


def test_a_sleeping_room_is_listed_and_tells_who_comes_to_it():
    family = Family(name="Cousins").start().finish().go_home()
    bilal = family.users[1]
    page, asleep = home_of(bilal), HOME.state_for(bilal)
    assert all(words in page for words in ("Cousins", "Last played:", "Nobody else is here"))
    family.come(0, 2).go_offline(2)
    assert "Here now: <bdi>Asha</bdi>\n" in home_of(bilal)
    assert HOME.state_for(bilal) != asleep


def test_a_rooms_open_call_is_in_its_row_until_it_lapses(wait):
    family = Family().go_home()
    bilal, soon = family.users[1], timezone.now() + timedelta(hours=1)
    versions = {HOME.state_for(bilal)}
    family.room.gatherings.create(
        caller=family.owner, is_for_now=False, starts_at=soon, lapses_at=soon + timedelta(hours=1)
    )
    for words in ("A game is called for:", "A game is gathering now."):
        assert words in home_of(bilal)
        versions.add(HOME.state_for(bilal))
        wait(3600)
    assert "A game is" not in home_of(bilal)
    assert len(versions) == 3


def test_a_room_says_nothing_to_someone_whom_its_door_would_turn_away():
    family = Family("Asha Bilal Chand Dev Esha", name="Cousins").go_home().come(0)
    family.owner.blocks.create(blocked=family.users[1])
    Regular.objects.filter(pk=family.regular(2)).update(is_banned=True)
    later = timezone.now() + timedelta(minutes=5)
    Member.objects.filter(user=family.users[3]).update(barred_until=later)
    assert ["Cousins" in home_of(user) for user in family.users[1:]] == [False] * 3 + [True]


def test_the_game_to_return_to_is_one_in_which_they_hold_cards_with_people_first():
    party = Party().start()
    Party("Asha", bots=3).start()
    way_back = f'id="return-to-game" class="button gold big wide" href="/r/{party.room.code}/"'
    assert way_back in home_of(party.users[0])
    assert "return-to-game" not in home_of(party.arrive("Latecomer"))
    membership.leave(party.id, party.users[1].pk)
    assert "coming-back" not in home_of(party.users[1])


def test_the_next_event_is_one_that_they_have_entered():
    evening = Evening(3, venue="online")
    player = evening.entry("P01").user
    assert evening.event.get_absolute_url() in home_of(player)
    Entry.objects.update(status=EntryStatus.OUT)
    assert evening.event.get_absolute_url() not in home_of(player)


def test_more_rooms_cost_no_more_queries():
    client, counts = signed_in(Family().start().owner), []
    client.get("/")
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
        for _ in range(2):
            Family().start()
            Family().go_home()
    assert counts[0] == counts[1]
