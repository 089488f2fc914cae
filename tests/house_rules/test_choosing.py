"""Each declared option reaches the forms, the summary, the game, its record and the API."""

import json
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from games.display.rules import differences
from games.engine import OPTIONS, Rules
from games.engine.referee import verdicts
from games.errors import RefusedError
from games.models import Audience, Game, Room
from games.models.rules import RULE_FIELDS
from games.replays import practice, uploads
from games.rooms.views.forms import RoomForm
from tests.support.client import ROOM_DEFAULTS
from tests.support.events import EVENT_FORM, Evening
from tests.support.tables import Party, person, signed_in
from tournaments.models import Event

pytestmark = pytest.mark.usefixtures("sent")

HOUSE = {"shoot_out": True, "first_discard": "highest"}
CUSTOMS = {"is_anticlockwise": True, "loser_word": "loser"}
NANIS = HOUSE | CUSTOMS


def chosen(row, names=NANIS):
    return {name: getattr(row, name) for name in names}


def test_every_value_of_every_option_can_be_chosen_and_is_told_at_the_door():
    host = signed_in(person("Asha"))
    for name, option in OPTIONS.items():
        for setting, value in option.values.items():
            form = ROOM_DEFAULTS | {"take_cards": "ask", name: setting}
            door = unescape(Client().get(host.post("/rooms/new/", form).url).text)
            assert getattr(Room.objects.latest("pk").rules, name) == setting
            is_usual = setting == getattr(Room(), name)
            assert (f"Unlike in the usual game, {value.clause}." in door) is not is_usual
            assert ("usual game" in door) is not is_usual


def test_the_differences_take_two_sentences_at_most():
    assert differences(Room()) == differences(Room(turn_seconds=0, seats=8)) == ""
    assert differences(Room(is_anticlockwise=True)) == (
        "Unlike in the usual game, play goes anticlockwise."
    )
    assert differences(Room(power="never", hide_ace=True, **NANIS)) == (
        "Unlike in the usual game, nobody draws when their last card wins, and a random player "
        "leads first and the Ace may stay hidden. Also, play goes anticlockwise, and the last "
        "player left is called the loser."
    )


def test_those_in_the_room_are_told_of_a_change_and_a_page_from_before_an_option_keeps_it():
    party = Party(**NANIS)
    form = ROOM_DEFAULTS | {"power": "never"}
    url = reverse("room_settings", args=[party.room.code])
    assert signed_in(party.users[0]).post(url, form).status_code == 204
    page = signed_in(party.users[1]).get(party.room.get_absolute_url()).text
    assert "nobody draws" in page
    assert "plays their highest card" in page
    assert "House rules" in page


def test_the_differences_stand_by_the_table_only_until_they_have_been_played():
    party = Party(**HOUSE)
    assert "Unlike" in party.seen_by(1)["html"]["between"]
    shown = party.start().finish().seen_by(1)["html"]
    assert ("Unlike" in shown["between"], "Unlike" in shown["rules"]) == (False, True)


def test_house_rules_are_folded_away_unless_they_are_in_use_or_wrong():
    assert not RoomForm(reader=None).is_unfolded()
    assert not RoomForm(chosen(Room(), RULE_FIELDS), reader=None).is_unfolded()
    assert RoomForm(instance=Party(shoot_out=True).room, reader=None).is_unfolded()
    wrong = RoomForm(ROOM_DEFAULTS | {"first_discard": "lowest"}, reader=None)
    assert list(wrong.errors) == ["first_discard"]
    assert wrong.is_unfolded()


def test_a_host_who_says_loser_gets_that_word_and_never_meets_the_other():
    host = person("Asha")
    User.objects.update(loser_word="loser")
    host.saved_rules.create(name="Copied", loser_word="bhaabi")
    form = signed_in(host).get("/rooms/new/").context["form"]
    assert (form["loser_word"].value(), form.is_unfolded()) == ("loser", False)
    assert "Bhaabi" not in str(form)
    room = Party(loser_word="loser").room
    assert "<dd>Standard</dd>" in Client().get(room.get_absolute_url()).text


def test_an_event_takes_house_rules_to_its_tables():
    evening = Evening(4, venue="online")
    organiser = signed_in(evening.organiser)
    form = EVENT_FORM | NANIS | {"venue": "online"}
    form["starts_at"] = f"{evening.event.local_start:%Y-%m-%dT%H:%M}"
    assert organiser.post(f"{evening.url}settings/", form).status_code == 302
    assert chosen(Event.objects.get()) == NANIS
    page = organiser.get(evening.url).text
    assert "plays their highest card, play goes anticlockwise" in page
    evening.start()
    assert chosen(Room.objects.get()) == NANIS


@pytest.mark.parametrize(
    ("options", "version"),
    [(HOUSE, 2), ({"power": "never"}, 2), ({"first_discard": "highest", "hide_ace": True}, 1)],
)
def test_a_game_keeps_its_rules_through_download_referee_upload_and_playing_on(options, version):
    party = Party(**options, **CUSTOMS).start().finish()
    Game.objects.update(audience=Audience.EVERYONE)
    rules, game, client = party.room.rules, party.game, signed_in(party.users[0])
    download = client.get(reverse("replay_record", args=[game.key])).content
    record = json.loads(download)
    assert (record["format"], Rules(**record["rules"])) == (version, rules)
    assert client.get(f"/api/v1/games/{game.key}").json()["rules"] == record["rules"]
    assert [verdict["order"] for verdict in verdicts(download)] == [record["order"]]
    upload = uploads.store(*uploads.read(download), party.users[0])
    assert upload.record() == game.record()
    page = client.get(upload.get_absolute_url()).text
    assert ("highest card" in page) is (options == HOUSE)
    assert practice.open_practice(upload, 0, 0, party.users[0]).rules == rules


def test_an_upload_in_format_1_may_not_name_a_house_rule():
    record = {"format": 1, "hands": [["2H"], ["3H"], ["4H"]], "leader": 0, "moves": []}
    with pytest.raises(RefusedError, match="“shoot_out” is set to “true”, which needs a later"):
        uploads.read(json.dumps(record | {"rules": {"shoot_out": True}}).encode())
