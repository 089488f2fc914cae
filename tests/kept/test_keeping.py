"""When a room is kept, how it sleeps, and when it ends."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from accounts.deletion import delete_account, losses_of
from games.errors import ForbiddenError
from games.kept import lifetimes, owning
from games.live import outages
from games.models import Pulse, Regular, Room
from games.moderation import blocking
from games.profiles.export import all_data
from games.rooms import chat, hosting, lobby, membership, opening, presence, regulars
from games.rooms.seats import links
from tests.kept.conftest import Family
from tests.support.accounts import sign_in, sign_up
from tests.support.client import ROOM_DEFAULTS
from tests.support.staff import guest
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.usefixtures("sent")


def make_room(client, **data):
    return client.post("/rooms/new/", ROOM_DEFAULTS | {"nickname": "Gul"} | data)


def names_in(room):
    return sorted(each.name for each in regulars.people_of(room))


def test_an_accounts_room_is_kept_unless_it_says_otherwise_or_has_too_many(monkeypatch):
    monkeypatch.setattr(opening, "MOST_KEPT", 1)
    client = signed_in(person("Asha"))
    make_room(client)
    refused = make_room(client, name="Cousins")
    assert "You can keep 1 rooms" in refused.text
    assert 'value="Cousins"' in refused.text
    make_room(client, is_passing="on")
    client.post("/play/bots/")
    assert list(Room.objects.order_by("id").values_list("is_kept", flat=True)) == [1, 0, 0]


def test_it_sleeps_at_no_cost_and_anyone_with_the_link_starts_the_next_evening():
    family = Family(is_public=True, name="Cousins").start().finish()
    chat.say(family.id, family.host, "A family secret")
    family.go_offline(0, 1, 2)
    family.let_pass(days=7)
    presence.release_absent_members()
    outages.beat(Pulse.Source.SWEEP)
    assert (Pulse.objects.count(), list(lobby.public_rooms())) == (0, [])

    stranger, url = Client(), family.room.get_absolute_url()
    door = stranger.get(url).text
    assert ("Nobody is here now" in door, "Last played" in door, "Bilal" in door) == (1, 1, 0)
    assert "offline for 30 minutes" not in signed_in(family.users[1]).get(url).text
    stranger.post(url, {"nickname": "Gul"})
    table = family.come(1, 2).table
    assert (table.host.name, table.deal) == ("Gul", None)
    assert [len(chat.history_for(table, member)) for member in table.people] == [0, 1, 1]
    assert stranger.post(f"{url}start/").status_code == 204
    assert names_in(family.room) == ["Asha", "Bilal", "Chand", "Gul"]


def test_the_door_does_not_say_that_someone_who_has_gone_offline_is_here():
    family = Family()
    membership.set_only_watching(family.id, family.users[2].pk, only_watching=True)
    url = family.room.get_absolute_url()
    assert "Also here:" in Client().get(url).text
    family.go_offline(2)
    assert "Also here:" not in Client().get(url).text


def test_the_host_of_an_evening_changes_nothing_that_is_the_owners(family):
    family.go_home().come(1, 2)
    bilal, url = signed_in(family.users[1]), f"{family.room.get_absolute_url()}settings/"
    assert "Room name" not in bilal.get(url).text
    assert bilal.post(url, ROOM_DEFAULTS | {"seats": 6, "is_public": "on"}).status_code == 204
    assert (family.table.room.seats, family.table.room.is_public) == (6, False)
    with pytest.raises(ForbiddenError, match="owner or a co-host"):
        hosting.change_settings(family.id, family.users[1].pk, {"name": "Mine"})

    blocking.set_blocked(family.users[1], family.owner, blocked=True)
    assert family.come(0).table.host.name == "Asha"
    family.go_home().come(2)
    blocking.set_blocked(family.owner, family.users[2], blocked=True)
    assert family.table.people == []


@pytest.mark.parametrize(("days", "is_kept"), [(None, True), (1, True), (8, False)])
def test_a_guests_room_is_kept_once_they_sign_up(client, days, is_kept):
    make_room(client)
    family = Family.in_room(Room.objects.get())
    assert "Sign up, and it is kept" in family.seen_by(0)["html"]["lasting"]
    if days:
        family.go_home().let_pass(days=days)
    sign_up(client)
    room = Room.objects.get()
    assert (room.is_kept, room.closed_at is None) == (is_kept, is_kept)
    assert ("Delete the room" in client.get(f"/r/{room.code}/people/", follow=True).text) == is_kept


def test_a_guests_games_stay_theirs_when_they_sign_in_to_an_account_that_was_here(client, family):
    membership.leave(family.id, family.users[2].pk)
    client.post(family.room.get_absolute_url(), {"nickname": "Gul"})
    game = family.start().finish().game
    sign_in(client, "Chand")
    assert names_in(family.room) == ["Asha", "Bilal", "Gul"]
    assert game.players.last().member.regular == Regular.objects.get(members__user=family.users[2])


def test_a_year_unused_ends_it_and_leaves_its_games_whole(family):
    game = family.start().finish().go_home().let_pass(days=364).game
    lifetimes.close_unused()
    assert family.table.room.closed_at is None
    family.let_pass(days=2)
    lifetimes.close_unused()
    assert Client().get(family.room.get_absolute_url()).status_code == 410
    assert not Regular.objects.exists()
    assert signed_in(family.users[1]).get(game.get_absolute_url()).status_code == 200


def test_it_is_in_the_download_and_passes_to_a_cohost_when_its_owner_goes(family):
    alone = Family("Asha", name="Alone").go_home()
    owning.set_cohost(family.id, family.owner, family.regular(2), is_cohost=True)
    owning.pin_voice_call(family.id, family.owner, "https://meet.example/asha")
    data = json.loads("".join(all_data(family.owner)))["kept_rooms"]
    assert {(row["role"], row["pinned_call"]) for row in data} == {
        ("owner", "https://meet.example/asha"),
        ("owner", ""),
    }
    told = " ".join(losses_of(family.owner))
    assert ("passes to its co-host Chand" in told, "“Alone” is deleted" in told) == (True, True)
    delete_account(family.owner)
    room = family.table.room
    assert (room.owner.name, room.voice_url, names_in(room)) == ("Chand", "", ["Bilal", "Chand"])
    assert alone.table.room.closed_at


def test_the_upgrade_keeps_open_rooms_and_leaves_closed_ones_closed():
    open_room, closed = Party(), Party("Dua")
    membership.leave(open_room.id, open_room.users[2].pk)
    membership.leave(closed.id, closed.host)
    membership.join(open_room.id, first := guest("Gul"))
    links.use(links.make(open_room.id, first.pk), guest("Tablet"), is_new=True)
    Regular.objects.all().delete()
    Room.objects.update(owner=None)
    import_module("games.migrations.0029_keep_open_rooms").keep_open_rooms(apps, None)
    assert [party.table.room.is_kept for party in (open_room, closed)] == [True, False]
    assert (names_in(open_room.room), names_in(closed.room)) == (["Asha", "Bilal", "Gul"], [])
    assert open_room.member(0).is_cohost
    assert first.memberships.get().regular.members.count() == 2
