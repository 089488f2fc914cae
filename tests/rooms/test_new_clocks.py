"""The timer, reserve and timeout that each kind of new room starts with."""

import pytest
from django.urls import reverse

from games.models import Room
from games.rooms import opening
from games.rooms.views.forms import RoomForm
from tests.support.client import ROOM_DEFAULTS
from tests.support.tables import Party, person, signed_in
from tournaments.clubs import rooms
from tournaments.models import Club
from tournaments.views.event_form import EventForm

pytestmark = pytest.mark.django_db


def clock_of(row):
    return row.turn_seconds, row.reserve_seconds, row.on_timeout


def untouched(form):
    return {name: form[name].value() for name in form.clock_names}


@pytest.mark.parametrize(
    ("chosen", "clock"),
    [
        ({}, (0, 60, "stand_in")),
        ({"is_public": "on"}, (30, 60, "stand_in")),
        ({"turn_seconds": 20}, (20, 60, "stand_in")),
        ({"is_public": "on", "turn_seconds": 0}, (0, 60, "stand_in")),
        ({"turn_seconds": 15, "reserve_seconds": 0, "on_timeout": "drop"}, (15, 0, "drop")),
    ],
)
def test_the_form_needs_no_script_to_give_a_room_the_right_clock(chosen, clock):
    client = signed_in(person("Asha"))
    shown = untouched(client.get(reverse("new_room")).context["form"])
    client.post(reverse("new_room"), ROOM_DEFAULTS | shown | chosen)
    assert clock_of(Room.objects.get()) == clock


def test_rooms_that_one_button_opens_start_as_private_ones_do():
    asha = person("Asha")
    club_room = rooms.open_room(Club.objects.create(name="Ours"), asha)
    assert {clock_of(club_room), clock_of(opening.open_game_against_bots(asha))} == {
        (0, 60, "stand_in")
    }


def test_a_new_event_is_offered_a_reserve():
    asha = person("Asha")
    offered = untouched(EventForm(reader=asha))
    assert offered == {"turn_seconds": 30, "reserve_seconds": 30, "on_timeout": "drop"}


@pytest.mark.parametrize(("posted", "kept"), [({}, 180), ({"reserve_seconds": 45}, None)])
def test_a_form_with_no_reserve_keeps_it_and_a_wrong_one_is_refused(posted, kept):
    party = Party(reserve_seconds=180)
    data = {name: value for name, value in ROOM_DEFAULTS.items() if name != "reserve_seconds"}
    form = RoomForm(data | posted, instance=party.room, reader=party.users[0])
    assert (form.is_valid(), form.cleaned_data.get("reserve_seconds")) == (bool(kept), kept)


def test_the_lobby_and_the_door_state_the_reserve(client):
    party = Party(is_public=True, reserve_seconds=180, on_timeout="stand_in")
    assert "3 minutes in reserve" in client.get("/").text
    door = client.get(party.room.get_absolute_url()).text
    assert "<dt>Reserve of time</dt><dd>3 minutes</dd>" in door
    assert "A bot plays until they are back" in door
