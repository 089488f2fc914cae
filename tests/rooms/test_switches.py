"""A shortcut changes only what it is a shortcut for."""

import json

import pytest
from django.urls import reverse

from accounts.models import User
from games.models import Room
from games.rooms.views.forms import RoomForm
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.usefixtures("sent")


@pytest.mark.parametrize(
    ("steps", "pace"),
    [
        ("settings:quick table:slow table:usual", "quick"),
        ("settings:quick table:slow table:slow reload: table:usual", "quick"),
        ("table:slow table:usual", "normal"),
        ("table:slow settings:quick table:usual", "quick"),
        ("settings:quick table:slow settings:normal table:usual", "normal"),
        ("settings:quick reload: settings:slow reload: table:usual", "quick"),
    ],
)
def test_slow_bots_goes_back_to_the_latest_other_pace(steps, pace):
    party = Party("Asha")
    client = signed_in(party.users[0])
    for where, value in (step.split(":") for step in steps.split()):
        if where == "settings":
            User.objects.update(bot_pace=value, hand_sort="rank")
        elif where == "table":
            url = reverse("room_preferences", args=[party.room.code])
            assert client.post(url, {"bot_pace": value}).status_code == 204
        else:
            client.get(party.room.get_absolute_url())
    asha = User.objects.get()
    assert (asha.bot_pace, asha.hand_sort == "rank") == (pace, "settings" in steps)


def test_hide_ace_goes_with_any_preset():
    for name, options in json.loads(RoomForm.presets_json).items():
        assert Room(hide_ace=True, **options).preset == name
    assert Room(power="always", take_cards="off").preset == ""
