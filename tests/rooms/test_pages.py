import json
import re

import pytest
from django.test import Client

from accounts.models import User
from games.models import Member, Room
from games.rooms import codes
from tests.support.client import ROOM_DEFAULTS
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.django_db


def test_play_against_bots_deals_at_once_with_no_account(client):
    page = client.post("/play/bots/", follow=True).text
    assert len(re.findall(r'<button id="c.."', page)) == 13
    assert list(Member.objects.exclude(bot="").values_list("bot", flat=True)) == ["steady"] * 3
    assert User.objects.get().is_guest


def test_the_page_dims_unplayable_cards_before_any_script_has_run():
    party = Party().deal("QH 5C", "2H 6C", "3D 7C")
    party.move("0 QH")
    page = signed_in(party.users[1]).get(party.room.get_absolute_url()).text
    assert re.findall(r'<button id="c(..)"[^>]*aria-disabled', page) == ["6C"]


def test_looking_makes_no_guest(client):
    party = Party()
    for path in ("/", "/how-to-play/", "/settings/", "/rooms/new/", party.room.get_absolute_url()):
        assert client.get(path).status_code == 200
    assert not User.objects.filter(is_guest=True).exists()


def test_the_host_sets_every_option_and_everyone_sees_the_rules(client):
    chosen = {"seats": 7, "power": "always", "take_cards": "free", "turn_seconds": 25}
    data = chosen | {
        "nickname": "Asha",
        "on_timeout": "play",
        "chat": "reactions",
        "hide_ace": "on",
    }
    url = client.post("/rooms/new/", data).url
    room = Room.objects.get()
    assert {name: getattr(room, name) for name in chosen} == chosen
    assert room.hide_ace
    assert (room.is_public, room.show_counts, room.allow_spectators) == (False, False, False)
    door = Client().get(url).text
    for words in ("Asha’s table", "Classic", "Anyone may take", "25 s", "A bot plays one card"):
        assert words in door


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("seats", 9, "9 is not one of the available choices"),
        ("turn_seconds", 1, "1 is not one of the available choices"),
        ("name", "x" * 41, "at most 40 characters"),
        ("nickname", "Koel (bot)", "so not “(”"),
        ("nickname", "", "This field is required"),
    ],
)
def test_a_bad_room_is_refused_and_what_was_typed_is_kept(client, field, value, error):
    data = ROOM_DEFAULTS | {"nickname": "Asha", "name": "Eid night", field: value}
    page = client.post("/rooms/new/", data).text
    assert error in page
    assert f'value="{data["name"]}"' in page
    assert not Room.objects.exists()
    assert not User.objects.exists()


def test_the_lobby_lists_attended_public_rooms_and_never_a_private_one(client):
    public, private = Party(name="<b>Open</b>", is_public=True), Party(name="Secret")
    for path in ("/", "/lobby/"):
        page = client.get(path).text
        assert "&lt;b&gt;Open" in page
        assert "3 people" in page
        assert "Secret" not in page
        assert private.room.code not in page
    public.room.members.update(online=False)
    assert public.room.code not in client.get("/lobby/").text


@pytest.mark.parametrize(
    "typed", ["k7m2qx", " K7M 2QX ", "k7m-2qx", "http://a.example/r/K7M2QX/?x=1"]
)
def test_a_code_is_read_as_people_type_it(client, typed):
    Room.objects.filter(pk=Party().id).update(code="K7M2QX")
    assert client.get("/join/", {"code": typed}).url == "/r/K7M2QX/"


@pytest.mark.parametrize("guess", ["/join/?code={}", "/r/{}/", "/r/{}/qr.svg"])
def test_guessing_is_limited_but_members_and_other_addresses_are_not(client, guess):
    party = Party()
    right = guess.format(party.room.code)
    statuses = [client.get(guess.format("BBBBBB")).status_code for _ in range(21)]
    assert statuses == [404] * 20 + [429]
    assert client.get(right).status_code == 429
    assert signed_in(party.users[1]).get(right).status_code < 400
    assert client.get(right, REMOTE_ADDR="127.0.0.2").status_code < 400


def test_controls_do_not_tell_a_stranger_whether_a_room_exists(client):
    real, made_up = (client.post(f"/r/{code}/start/") for code in (Party().room.code, "BBBBBB"))
    assert (real.status_code, real.text) == (made_up.status_code, made_up.text)


def test_a_refused_control_tells_the_page_why():
    party = Party("Asha")
    response = signed_in(party.users[0]).post(f"/r/{party.room.code}/start/")
    assert response.status_code == 409
    assert "at least three" in json.loads(response["HX-Trigger"])["refused"]["text"]


def test_an_invitation_works_on_other_devices_when_the_host_uses_localhost(settings):
    settings.NETWORK_ORIGIN = "http://club-laptop:8000"
    party = Party()
    page = signed_in(party.users[0]).get(party.room.get_absolute_url(), HTTP_HOST="localhost:8000")
    assert f'value="http://club-laptop:8000/r/{party.room.code}/"' in page.text


def test_new_codes_survive_being_typed():
    assert all(
        codes.normalise(code.lower()) == code for code in (codes.new_code() for _ in range(50))
    )
