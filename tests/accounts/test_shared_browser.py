"""A browser that several guests use in turn."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts import devices
from accounts.models import SanctionKind, User
from accounts.players import credential_for
from games.kept import owning
from tests.kept.conftest import Family
from tests.rooms.test_seat_links import user_of
from tests.support.client import ROOM_DEFAULTS
from tests.support.staff import guest, make_moderator, punish

WHO = "/account/who/"


@pytest.fixture
def family(sent, client):
    """Gul, and then Heer, have come in from the client."""
    family = Family("Asha Bilal")
    family.url = family.room.get_absolute_url()
    for name in ("Gul", "Heer"):
        client.post(family.url, {"nickname": name})
        family.users.append(user_of(client))
        client.post(f"{family.url}leave/")
    return family


def test_each_guest_is_offered_and_none_is_renamed_or_left_signed_in(client, family):
    gul, heer = family.users[2:]
    assert list(User.objects.filter(is_guest=True).values_list("nickname", flat=True)) == [
        "Gul",
        "Heer",
    ]
    door, heers_session = client.get(family.url).text, client.session.session_key
    assert all(f'name="who" value="{who}"' in door for who in (gul.pk, heer.pk, "new"))
    assert "handover" in client.post(f"{family.url}who/", {"who": gul.pk}).cookies
    assert (family.table.people[-1].user, credential_for(heers_session)) == (gul, None)
    assert family.regular(2) != family.regular(3)


def test_only_this_browsers_guests_can_be_chosen_and_they_outlast_an_accounts_visit(client, family):
    for stranger in (family.owner, guest("Far")):
        client.post(WHO, {"who": stranger.pk})
        assert user_of(client) == family.users[3]
    assert "signed out of this browser" in Client().post(WHO, {"who": family.users[2].pk}).text
    client.post(WHO, {"who": "new"})
    client.force_login(family.owner)
    assert "Sign out first" in client.post(WHO, {"who": family.users[2].pk}).text
    client.post("/accounts/logout/")
    assert client.post(WHO, {"who": family.users[3].pk}, follow=True).context["me"].name == "Heer"


def test_a_guest_is_told_what_signing_out_costs_and_cannot_be_chosen_afterwards(client, family):
    heer = family.users[3]
    family.come(3).start()
    page = client.get("/account/sign-out/").text
    assert "lose the game that you are playing" in page
    assert "pick your name at that room’s door" in page
    assert client.post("/account/sign-out/").cookies["signed_out"].value == devices.key_of(heer)
    assert family.table.find(heer.pk) is None
    assert "signed out of this browser" in client.post(WHO, {"who": heer.pk}).text
    assert "Gul" in client.get(WHO).text


def test_no_ban_is_shed_as_someone_else_but_a_housemate_still_comes_in(client, family):
    owning.ban(family.id, family.owner, family.regular(3))
    client.post("/account/sign-out/")
    assert "no new guest can come in" in client.post(family.url, {"nickname": "Not Heer"}).text
    client.post(f"{family.url}who/", {"who": family.users[2].pk})
    assert [person.name for person in family.table.people] == ["Asha", "Bilal", "Gul"]


def test_no_chat_timeout_is_shed_as_someone_else(client, family):
    punish(make_moderator("Mod"), family.users[3], SanctionKind.CHAT)
    client.post(WHO, {"who": "new"})
    for path in (family.url, "/rooms/new/", reverse("play_people")):
        page = client.post(path, ROOM_DEFAULTS | {"nickname": "Not Heer"}, follow=True)
        assert "no new guest can come in" in page.text


def test_a_ninth_guest_is_refused_and_nobody_is_forgotten(client, family):
    for letter in "ABCDEFG":
        page = client.post(family.url, {"nickname": f"Cousin {letter}"})
        client.post(f"{family.url}leave/")
    assert "remembers 8 guests" in page.text
    assert client.get(WHO).text.count('name="who"') == 8 + 1
