"""Play against bots deals what was chosen beside it, and the same again the next time."""

import json
import re
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags

from accounts.deletion import delete_account
from games.bots.roster import VERSIONS
from games.models import BotTable, Room
from games.models.rules import rule_values
from games.profiles.export import all_data
from games.rooms import hosting, membership
from tests.house_rules.test_choosing import CUSTOMS, HOUSE
from tests.house_rules.test_saved import save
from tests.rooms.test_solo import give_up, opened
from tests.support.client import PASSWORD
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.django_db
USUAL = rule_values(Room())
NANIS = USUAL | HOUSE | CUSTOMS
FIRST = "4 players · Steady · The usual game"


@pytest.fixture
def asha():
    return person("Asha")


def play(client, **choices):
    response = client.post("/play/bots/", choices)
    return opened(response if response.status_code == 302 else give_up(client, response))


def dealt(party):
    players = party.game.players.all()
    return len(players), {player.bot for player in players} - {""}, rule_values(party.table.room)


def promised(client):
    words = re.search(r'id="will-deal">(.*?)<b>', client.get("/").text, re.S)[1]
    return " ".join(unescape(strip_tags(words)).split())


def test_a_table_is_dealt_as_chosen_and_again_by_one_tap(client):
    assert (promised(client), dealt(play(client))) == (FIRST, (4, {"steady"}, USUAL))
    # Both of these go by way of the question about the unfinished game.
    assert dealt(play(client, players=8, level="careless", **NANIS)) == (8, {"careless"}, NANIS)
    assert promised(client) == "8 players · Gentle · House rules"
    assert dealt(play(client)) == (8, {"careless"}, NANIS)


def test_a_post_changes_only_what_it_names(client):
    play(client, players=3, **NANIS)
    assert dealt(play(client, level="baseline")) == (3, {"baseline"}, NANIS)
    assert dealt(play(client, level="", players="۵")) == (5, {"baseline"}, NANIS)
    assert play(client, preset="classic").room.preset == "classic"
    assert promised(client) == "5 players · baseline · Classic"


def test_a_box_that_is_unticked_is_turned_off(client):
    play(client, **NANIS)
    as_a_browser_posts = {name: value for name, value in USUAL.items() if value}
    assert dealt(play(client, **as_a_browser_posts))[2] == USUAL


def test_a_page_left_open_deals_what_it_says(asha):
    client = signed_in(asha)
    page = client.get("/").text
    play(signed_in(asha), players=7, level="careless", **NANIS)
    fields = re.findall(r'name="(\w+)" value="(\w+)"(?:>|[^>]*checked)', page)
    posted = {name: value for name, value in fields if name != "post_key"}
    assert dealt(play(client, **posted)) == (4, {"steady"}, USUAL)


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        *[({"players": size}, "three to eight players") for size in (2, 9, "4.5", "9" * 5000)],
        ({"level": "wizard"}, "There is no such bot."),
        ({"take_cards": "<b>"}, "Take Cards: Select a valid choice. &lt;b&gt; is not"),
        ({"preset": "gone"}, "There are no such rules."),
    ],
)
def test_a_bad_choice_is_named_and_changes_nothing(client, choices, why):
    response = client.post("/play/bots/", choices)
    assert (response.status_code, why in response.text) == (409, True)
    assert (Room.objects.count(), promised(client)) == (0, FIRST)


def test_an_account_has_it_in_any_browser_and_leaves_none_behind(asha):
    client = signed_in(asha)
    play(client, players=6, level="careless")
    assert promised(signed_in(asha)) == "6 players · Gentle · The usual game"
    client.post("/accounts/logout/")
    assert (promised(client), dealt(play(client))) == (FIRST, (4, {"steady"}, USUAL))


@pytest.mark.parametrize(("own", "kept"), [(None, 6), (3, 3)])
def test_a_guests_goes_to_an_account_that_has_none(client, asha, own, kept):
    if own:
        play(signed_in(asha), players=own)
    play(client, players=6)
    assert promised(Client()) == FIRST
    client.post("/accounts/login/", {"login": "Asha", "password": PASSWORD})
    assert list(BotTable.objects.values_list("owner", "players")) == [(asha.pk, kept)]


def test_changes_made_in_the_room_are_remembered(asha):
    client = signed_in(asha)
    party = play(client, players=3).finish()
    hosting.change_settings(party.id, asha.pk, {"seats": 6})
    hosting.change_settings(party.id, asha.pk, {"power": "always", "take_cards": "free"})
    assert promised(client) == "6 players · Steady · Classic"
    for _ in range(2):
        hosting.add_bot(party.id, asha.pk, "careless")
    hosting.start_game(party.id, asha.pk)
    assert promised(client) == "5 players · Gentle · Classic"
    hosting.remove(party.finish().id, asha.pk, party.table.lineup[-1].pk)
    assert promised(client) == "4 players · Steady · Classic"


def test_other_tables_are_not_remembered(asha):
    client = signed_in(asha)
    with_a_friend = play(client).finish()
    membership.join(with_a_friend.id, person("Bilal"))
    hosting.change_settings(with_a_friend.id, asha.pk, {"seats": 7})
    hosting.start_game(with_a_friend.id, asha.pk)
    source = Party("Asha", bots=2, **NANIS).start().finish()
    client.post(f"{source.game.get_absolute_url()}play-on/", {"move": 0, "seat": 0})
    client.post("/how-to-play/power/")
    assert promised(client) == FIRST


def test_saved_rules_are_offered_by_name_and_a_new_default_is_taken_up(asha):
    client = signed_in(asha)
    play(client, players=5)
    save(client, "<Nani>")
    assert promised(client) == "5 players · Steady · <Nani>"
    assert "<bdi>&lt;Nani&gt;</bdi>" in client.get("/play/bots/rules/").text
    play(client, preset="bhaabi")
    assert promised(client) == "5 players · Steady · The usual game"
    key = asha.saved_rules.get().key
    assert dealt(play(client, preset=key))[2] == NANIS
    asha.saved_rules.all().delete()
    assert dealt(play(client, preset=key, **NANIS))[2] == NANIS


def test_a_level_that_the_site_no_longer_has_gives_way(client, monkeypatch):
    play(client, level="careless").finish()
    monkeypatch.delitem(VERSIONS, "careless")
    assert (promised(client), dealt(play(client))[1]) == (FIRST, {"steady"})


def test_it_is_exported_and_erased_with_the_account(asha):
    play(signed_in(asha), players=5, **NANIS)
    exported = json.loads("".join(all_data(asha)))["table_against_bots"]
    assert exported == {"players": 5, "level": "steady"} | NANIS
    delete_account(asha)
    assert not BotTable.objects.exists()
