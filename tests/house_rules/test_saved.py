import json
from html import unescape

import pytest
from django.test import Client

from accounts.deletion import delete_account
from games.house_rules.saving import MAX_SETS
from games.models import Room, SavedRules
from games.profiles.export import all_data
from games.rooms import opening
from tests.house_rules.test_choosing import NANIS, chosen
from tests.support.client import PASSWORD, ROOM_DEFAULTS
from tests.support.tables import Party, person, signed_in

pytestmark = pytest.mark.usefixtures("sent")


def save(client, name="Nani’s rules", url="/rules/new/", **changes):
    return client.post(url, {"name": name, "is_default": True} | NANIS | changes)


def shown(client, url):
    form = client.get(url).context["form"]
    return {name: form[name].value() for name in NANIS}


def sets():
    return list(SavedRules.objects.values_list("name", "is_default"))


def test_a_new_room_starts_with_the_rules_last_made_the_default(client):
    save(client)
    assert shown(client, "/rooms/new/") == NANIS
    save(client, "Club", shoot_out=False)
    assert sets() == [("Nani’s rules", False), ("Club", True)]
    assert shown(client, "/rooms/new/") == NANIS | {"shoot_out": False}
    assert shown(Client(), "/rooms/new/") == chosen(Room())


def test_a_game_against_bots_is_played_by_them_too():
    asha = person("Asha")
    save(signed_in(asha))
    assert chosen(opening.open_game_against_bots(asha)) == NANIS


def test_whoever_has_the_link_reads_them_starts_a_room_or_saves_a_copy():
    link, reader = save(signed_in(person("Asha"))).url, Client()
    key, page = link.split("/")[-2], unescape(reader.get(link).text)
    assert "<li>With two left you lose if the other cannot follow your drawn card.</li>" in page
    assert "<li>Play goes anticlockwise.</li>" in page
    assert "Asha" not in page
    assert shown(reader, f"/rooms/new/?rules={key}") == NANIS
    assert shown(reader, f"/rules/new/?copy={key}") == NANIS
    assert save(reader, url=f"/rules/new/?copy={key}").url != link
    assert SavedRules.objects.count() == 2


def test_a_rooms_rules_can_be_saved_by_those_who_have_been_in_it():
    party = Party(**NANIS)
    url = f"/rules/new/?room={party.room.code}"
    assert url in signed_in(party.users[1]).get(party.room.get_absolute_url()).text
    assert shown(signed_in(party.users[1]), url) == NANIS
    assert shown(signed_in(person("Omar")), url) == chosen(Room())


def test_renaming_keeps_the_link_and_deleting_ends_it_but_loses_no_open_form(client):
    link = save(client).url
    key = link.split("/")[-2]
    assert save(client, "Dadi’s", f"{link}edit/").url == link
    assert sets() == [("Dadi’s", True)]
    for _ in range(2):
        assert client.post(f"{link}delete/").url == "/rules/"
    assert client.get(link).status_code == client.get(f"{link}edit/").status_code == 404
    assert "no longer here" in client.get(f"/rooms/new/?rules={key}").text
    form = ROOM_DEFAULTS | NANIS | {"nickname": "Asha", "saved": key}
    client.post(f"/rooms/new/?rules={key}", form)
    assert chosen(Room.objects.get()) == NANIS


@pytest.mark.parametrize(
    ("name", "error"),
    [(" ", "required"), ("n" * 41, "at most 40"), ("NANI’S  rules", "already have rules of that")],
)
def test_a_bad_name_is_refused_and_the_choices_stay(client, name, error):
    save(client)
    page = save(client, name)
    assert error in page.text
    assert page.context["form"]["first_discard"].value() == "highest"
    assert sets() == [("Nani’s rules", True)]


def test_the_number_of_sets_is_limited_and_a_full_list_can_still_be_edited(client):
    links = [save(client, f"Set {number}").url for number in range(MAX_SETS)]
    assert f"at most {MAX_SETS} sets" in save(client).text
    assert save(client, url=f"{links[0]}edit/").status_code == 302
    assert SavedRules.objects.count() == MAX_SETS


def test_a_name_stays_text(client):
    link = save(client, '"><b>Nani</b>').url
    for url in (link, f"{link}edit/", "/rules/", "/rooms/new/"):
        page = client.get(url).text
        assert "&lt;b&gt;Nani" in page
        assert "<b>Nani" not in page


def test_a_guests_sets_follow_them_into_an_account_that_keeps_its_own_default(client):
    asha = person("Asha")
    save(signed_in(asha), "n" * 40)
    link = save(client, "n" * 40).url
    client.post("/accounts/login/", {"login": "Asha", "password": PASSWORD})
    assert sets() == [("n" * 40, True), ("n" * 38 + " 2", False)]
    assert client.get(link).context["is_own"]


def test_a_guests_default_stays_the_default_on_signing_up(client):
    save(client)
    client.post(
        "/accounts/signup/", {"username": "Asha", "email": "a@example.org", "password1": PASSWORD}
    )
    assert SavedRules.objects.get().owner.username == "Asha"
    assert shown(client, "/rooms/new/") == NANIS


def test_they_are_exported_and_erased_with_the_account():
    asha = person("Asha")
    link = save(signed_in(asha)).url
    (exported,) = json.loads("".join(all_data(asha)))["saved_rules"]
    assert exported.items() >= (NANIS | {"name": "Nani’s rules"}).items()
    delete_account(asha)
    assert Client().get(link).status_code == 404
