import re

import pytest
from django.test import Client

from accounts import bots, first_admin
from accounts.google import is_inside_an_app
from accounts.models import User
from tests.support.accounts import link_in, sign_up, signs_in
from tests.support.client import PASSWORD
from tests.support.races import at_once
from tests.support.tables import person, signed_in
from tournaments.clubs import membership
from tournaments.models import Club

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "login"),
    [
        ("Asha", "aSHA"),
        ("Asha", " ASHA@Example.ORG "),
        ("Élodie Ünal", "éLODIE  üNAL"),
        ("ਹਰਪ੍ਰੀਤ", "ਹਰਪ੍ਰੀਤ"),
        ("عائشہ", "عائشہ"),
    ],
)
def test_sign_in_by_name_or_email_in_any_case(client, name, login):
    sign_up(client, name)
    assert User.objects.get().name == name
    assert signs_in(login)
    assert not signs_in(login, "wrong password")


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"name": "ÉLODIE"}, "already exists"),
        ({"name": "a@b.c"}, "so not “@”"),
        ({"name": "<script>"}, "so not “&lt;”"),
        ({"name": "x" * 25}, "at most 24 characters"),
        ({"name": "..."}, "needs a letter or a digit"),
        ({"password": "password"}, "too common"),
        ({"email": "nobody"}, "valid email"),
    ],
)
def test_a_bad_sign_up_names_the_cause(client, fields, error):
    person("élodie")
    assert error in sign_up(client, **fields).text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_sign_ups_racing_for_one_name_make_one_account_and_no_error():
    statuses = []
    at_once(
        *(
            lambda n=n: statuses.append(sign_up(Client(), email=f"{n}@example.org").status_code)
            for n in range(4)
        )
    )
    assert (sorted(statuses), User.objects.count()) == ([200, 200, 200, 302], 1)


def test_a_password_is_reset_by_email(client, mailoutbox):
    user = person("Asha")
    client.post("/accounts/password/reset/", {"email": user.email.upper()})
    form = client.get(link_in(mailoutbox[0])).url
    client.post(form, {"password1": "over the hills", "password2": "over the hills"})
    assert signs_in("Asha", "over the hills")
    assert not signs_in("Asha")


def test_a_password_is_changed():
    new = {"password1": "over the hills", "password2": "over the hills"}
    signed_in(person("Asha")).post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert signs_in("Asha", "over the hills")


def test_google_is_not_offered_unless_configured(client):
    assert "Google" not in client.get("/accounts/login/").text
    assert client.get("/accounts/google/login/").status_code == 404


def test_the_first_admin_link_works_once(client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    path = first_admin.invitation_path()
    assert client.get(path[:-3] + "xx/").status_code == 410
    client.post(path, {"username": "Root", "email": "root@example.org", "password1": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert signs_in("root")
    second = Client().post(
        path, {"username": "Eve", "email": "e@example.org", "password1": PASSWORD}
    )
    assert (second.status_code, User.objects.count()) == (410, 1)
    assert first_admin.invitation_path() is None


def test_the_first_admin_link_can_promote_an_account():
    signed_in(person("Asha")).post(first_admin.invitation_path())
    assert User.objects.get().is_superuser


@pytest.mark.parametrize(
    ("agent", "is_inside"),
    [
        ("(Linux; Android 11; M2006C3MG; wv) Version/4.0 Chrome/119.0 Mobile Safari/537.36", True),
        ("(iPhone; CPU iPhone OS 16_6 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148", True),
        ("(iPhone; CPU iPhone OS 17_1) Mobile/15E148 Safari/604.1 Instagram 309.1.1", True),
        ("(iPhone; CPU iPhone OS 16_6 like Mac OS X) Version/16.6 Mobile/15E148 Safari/604", False),
        ("(iPhone; CPU iPhone OS 17_1) CriOS/120.0 Mobile/15E148 Safari/604.1", False),
        ("(Linux; Android 10; K) SamsungBrowser/23.0 Chrome/115.0 Mobile Safari/537.36", False),
    ],
)
def test_a_browser_inside_an_app_is_told_from_a_real_one(rf, agent, is_inside):
    assert is_inside_an_app(rf.get("/", HTTP_USER_AGENT=f"Mozilla/5.0 {agent}")) == is_inside


def test_the_new_password_page_has_one_button_and_a_used_link_says_so(client, mailoutbox):
    client.post("/accounts/password/reset/", {"email": person("Asha").email})
    form = client.get(link := link_in(mailoutbox[0])).url
    _masthead, page = client.get(form).text.split("<main")
    assert re.findall(r"<button.*?>(.*?)<", page) == ["Save the password"]
    client.post(form, {"password1": "over the hills", "password2": "over the hills"})
    assert "<h1>This link no longer works" in Client().get(link).text
    assert mailoutbox[0].body.startswith("Hello from Getaway!")


def test_deleting_an_account_first_says_what_goes_with_it():
    user = person("Asha")
    bots.create_bot(user, "Quickfoot")
    membership.join(membership.found(Club(name="Gulberg"), user).pk, person("Bilal"))
    page = signed_in(user).get("/account/delete/").text
    assert "Your bot Quickfoot is deleted too" in page
    assert "Your club Gulberg passes to Bilal." in page
