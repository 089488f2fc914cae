"""A kind of room is one policy, and one that needs a keeper is shut until it has one."""

from dataclasses import replace

import pytest
from django.utils import timezone

from accounts.models import User
from games.errors import ForbiddenError, RefusedError
from games.kinds import KINDS
from games.models import Controller, Player, Room
from games.moderation.room_tools import Intervention
from games.rooms import keepers
from tests.support.staff import make_admin
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.usefixtures("sent")
KEPT = [name for name, kind in KINDS.items() if kind.has_keeper]


def as_kind(name, **fields):
    party = Party().deal("QH 5C", "2H 6C", "KH 7C")
    Room.objects.update(kind_name=name, **fields)
    return party


def test_every_kind_that_needs_a_keeper_has_one():
    assert sorted(keepers.APPOINTED) == sorted(KEPT) == ["club", "event_table"]


@pytest.mark.parametrize("name", KEPT)
def test_without_its_keeper_a_room_lets_nobody_in(name, monkeypatch):
    monkeypatch.delitem(keepers.APPOINTED, name)
    party, admin = as_kind(name), make_admin("Amna")
    with pytest.raises(ForbiddenError, match="not open to you"):
        party.arrive("Stranger")
    with pytest.raises(ForbiddenError, match="do not moderate"):
        Intervention(admin, party.id, "Why not").close()
    assert "not open to you" in signed_in(admin).get(f"/mod/rooms/{party.room.code}/").text
    before, room = timezone.now(), Room.objects.get()
    assert keepers.keeper_of(room).excluded_until(room, User()) >= before


@pytest.mark.parametrize("name", ["lesson", "ranked", "ladder"])
def test_nobody_walks_into_a_room_that_the_site_seats(name):
    with pytest.raises(RefusedError, match=r"closed|only its players"):
        as_kind(name).arrive("Stranger")


def test_whose_games_are_public():
    def public(**fields):
        return {name for name in KINDS if Room(kind_name=name, **fields).has_public_games}

    assert public() == {"ranked", "ladder", "event_table"}
    assert public(is_public=True) - public() == {"casual", "practice", "open_table", "warm_up"}
    assert "event_table" not in public(is_unlisted=True)


def test_a_new_kind_needs_nothing_but_its_policy(monkeypatch):
    monkeypatch.setitem(KINDS, "lasting", replace(KINDS["casual"], closes_when_empty=False))
    party = as_kind("lasting")
    for user in party.users:
        signed_in(user).post(f"{party.room.get_absolute_url()}leave/")
    assert (party.table.people, party.table.room.closed_at) == ([], None)


@pytest.mark.parametrize(
    ("player", "room", "now", "after_timeout"),
    [
        ({}, {}, "PERSON", "NOBODY"),
        ({}, {"on_timeout": "play"}, "PERSON", "STAND_IN"),
        ({}, {"on_timeout": "play", "kind_name": "ranked"}, "PERSON", "NOBODY"),
        ({"is_remote": True}, {"on_timeout": "play"}, "OUTSIDE_BOT", "NOBODY"),
        ({"leaving": True}, {"on_timeout": "play"}, "NOBODY", "NOBODY"),
    ],
)
def test_who_plays_a_seat(player, room, now, after_timeout):
    controller = Player(**player).controller
    assert controller is Controller[now]
    assert controller.after_timeout(Room(**room)) is Controller[after_timeout]
