"""A guest's new nickname or new account, at the table and in their games."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import User
from games.models import Player, Room
from tests.support.accounts import sign_in, sign_up
from tests.support.tables import Party, person

pytestmark = pytest.mark.usefixtures("sent")


@pytest.fixture
def party(client):
    """The client's guest has played one game against bots, and is in a second."""
    client.post("/play/bots/")
    party = Party.in_room(Room.objects.get())
    party.host = party.users[0].pk
    Room.objects.update(name=f"{party.users[0].name}’s table", named_by=party.host)
    return party.finish().start()


def names():
    return list(Player.objects.filter(bot="").order_by("pk").values_list("name", flat=True))


def rename_stored_games():
    migration = import_module("games.migrations.0010_earlier_measures_and_names")
    migration.rename_games_from_before_signing_up(apps, None)


def test_a_nickname_saved_during_a_game_is_used_in_the_next(party):
    former = party.users[0].name
    User.objects.update(nickname="Gul")
    party.finish().start()
    assert names() == [former, former, "Gul"]


def test_signing_up_puts_the_accounts_name_on_the_guests_games(client, party):
    sign_up(client)
    assert names() == ["Asha", "Asha"]
    assert (party.table.host.name, party.table.room.name) == ("Asha", "Asha’s table")


def test_the_new_name_is_told_apart_from_another_in_the_same_game(client, party):
    party.game.players.filter(seat=1).update(name="asha")
    sign_up(client)
    assert names() == ["Asha", "Asha 2"]


def test_signing_in_to_an_older_account_puts_its_name_on_no_game(client, party):
    User.objects.filter(pk=person("Dev").pk).update(date_joined="2020-01-01T00:00Z")
    sign_in(client, "Dev")
    rename_stored_games()
    assert Player.objects.filter(user__username="Dev").count() == 2
    assert names() == [party.users[0].name] * 2


def test_the_games_of_guests_who_signed_up_earlier_are_renamed(party):
    account = person("Asha")
    Player.objects.filter(bot="").update(user=account)
    Room.objects.update(named_by=account)
    rename_stored_games()
    assert (names(), party.table.room.name) == (["Asha", "Asha"], "Asha’s table")
