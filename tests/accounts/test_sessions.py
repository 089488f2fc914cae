"""How long a browser stays known."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.players import credential_for, lapsed_among
from accounts.sessions.cookies import session_key_in
from tests.support.accounts import is_signed_in, link_in, sign_in, sign_up, with_two_factor
from tests.support.client import ROOM_DEFAULTS
from tests.support.tables import person, signed_in

pytestmark = pytest.mark.django_db
YEAR = timedelta(days=365).total_seconds()


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def as_guest(client):
    client.post("/rooms/new/", ROOM_DEFAULTS | {"nickname": "Gul"})
    return client


def is_known(client):
    return client.get("/account/notices/").status_code == 200


def test_each_visit_gives_a_guest_another_year(client):
    as_guest(client)
    assert "sessionid" not in client.get("/").cookies
    with later(days=300):
        assert client.get("/").cookies["sessionid"]["max-age"] == YEAR
    with later(days=600):
        assert is_known(client)


def test_a_poll_writes_no_session(client):
    as_guest(client)
    with later(days=300):
        assert "sessionid" not in client.get("/lobby/", headers={"HX-Request": "true"}).cookies


def test_a_session_of_the_first_release_goes_on():
    client = signed_in(person("Asha"))
    session = client.session
    session.set_expiry(int(YEAR))
    session.save()
    with later(days=364):
        assert is_known(client)
    with later(days=700):
        assert is_known(client)


def test_the_choice_to_stay_signed_in(client):
    person("Asha")
    assert 'name="remember"' in client.get("/accounts/login/").text
    assert sign_in(client, "Asha", remember="on").cookies["sessionid"]["max-age"] == YEAR


def test_a_shared_phone_forgets_when_it_closes_or_after_two_hours_away(client):
    person("Asha")
    cookie = sign_in(client, "Asha").cookies["sessionid"]
    assert (cookie["max-age"], cookie["expires"]) == ("", "")
    for minutes, known in [(110, True), (220, True), (341, False)]:
        with later(minutes=minutes):
            assert is_known(client) == known


def test_a_sign_up_and_a_reset_have_the_choice_too(client, mailoutbox):
    assert sign_up(client).cookies["sessionid"]["max-age"] == ""
    client.post("/accounts/password/reset/", {"email": "asha@example.org"})
    new = {"password1": "over the hills", "password2": "over the hills"}
    done = client.post(client.get(link_in(mailoutbox[-1])).url, new)
    assert (is_signed_in(client), done.cookies["sessionid"]["max-age"]) == (True, "")


def test_a_long_evening_at_one_table_is_not_time_away(client):
    person("Asha")
    sign_in(client, "Asha")
    credential = credential_for(client.session.session_key)
    for minutes in range(20, 300, 20):
        with later(minutes=minutes):
            assert lapsed_among({credential}) == set()


def test_a_sign_in_that_is_not_finished_leaves_the_guest_their_year(client):
    with_two_factor(person("Asha"))
    assert sign_in(as_guest(client), "Asha").cookies["sessionid"]["max-age"] == YEAR


@pytest.mark.parametrize("role", ["is_superuser", "is_moderator"])
def test_staff_are_signed_out_after_two_weeks_away(client, role):
    person("Asha")
    User.objects.update(**{role: True})
    sign_in(client, "Asha", remember="on")
    for days, known in [(13, True), (26, True), (41, False)]:
        with later(days=days):
            assert is_known(client) == known


def test_another_sites_cookie_on_this_host_is_left_alone(client):
    client.cookies["sessionid"] = theirs = "a" * 32
    assert "sessionid" not in client.get("/").cookies
    assert is_known(as_guest(client))
    cookies = {name: morsel.value for name, morsel in client.cookies.items()}
    assert credential_for(session_key_in(cookies))

    sign_up(client)
    client.post("/accounts/logout/")
    assert (is_known(client), Session.objects.count()) == (False, 0)
    assert client.cookies["sessionid"].value == theirs


def test_a_new_secret_key_signs_nobody_out_while_the_old_one_is_given(settings):
    clients = [signed_in(person("Asha")), as_guest(Client())]
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "a new key"
    assert all(map(is_known, clients))


@pytest.mark.parametrize("path", ["/account/", "/accounts/email/", "/games/", "/how-to-play/"])
def test_no_page_of_an_account_may_be_kept(path):
    assert "no-store" in signed_in(person("Asha")).get(path)["Cache-Control"]
