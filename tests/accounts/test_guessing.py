"""Limits on guesses follow the account or the network, whatever else the guesser varies."""

import pytest
import time_machine
from allauth.account.forms import default_token_generator
from django.test import Client
from django.utils import timezone

from accounts import caches
from games.models import Post
from games.pages.posts import repeats
from tests.support.accounts import confirmed, link_in, sign_up, signs_in
from tests.support.client import PASSWORD
from tests.support.races import at_once
from tests.support.tables import signed_in

pytestmark = pytest.mark.django_db


def test_wrong_passwords_are_counted_for_the_account():
    user = confirmed("Élodie")

    def guess(port, login, password="a guess"):
        typed = {"login": login, "password": password}
        return Client().post("/accounts/login/", typed, HTTP_HOST=f"localhost:{port}").text

    for port, login in enumerate(["Élodie", "éLODIE", user.email, user.email.upper(), " élodie"]):
        assert "not correct" in guess(8001 + port, login)
    assert "Too many failed" in guess(9000, "Élodie", PASSWORD)
    client = signed_in(user)
    assert "Too many" in client.post("/accounts/reauthenticate/", {"password": PASSWORD}).text


def test_a_reset_clears_the_count(client, mailoutbox):
    user = confirmed("Asha")
    assert not any(signs_in("Asha", "a guess") for _ in range(6))
    client.post("/accounts/password/reset/", {"email": user.email})
    new = {"password1": "over the hills", "password2": "over the hills"}
    client.post(client.get(link_in(mailoutbox[0])).url, new)
    assert signs_in("Asha", "over the hills")


@pytest.mark.parametrize("origin", ["https://cards.example.org", ""])
def test_no_mail_takes_its_links_from_the_host_header(settings, confirming, mailoutbox, origin):
    settings.PUBLIC_ORIGIN = origin
    user, forged = confirmed("Bilal"), {"HTTP_HOST": "evil.localhost:666"}
    Client(**forged).post("/accounts/password/reset/", {"email": user.email})
    Client(**forged).post("/accounts/password/reset/", {"email": "nobody@example.org"})
    sign_up(Client(**forged))
    sign_up(Client(**forged), "Chand", user.email)
    new = {"oldpassword": PASSWORD, "password1": "over the hills", "password2": "over the hills"}
    signed_in(user).post("/accounts/password/change/", new, **forged)
    assert len(mailoutbox) == 5
    for mail in mailoutbox:
        assert "evil" not in mail.subject + mail.body
        assert f"{origin or 'http://testserver'}/accounts/" in mail.body


def test_a_reset_link_of_the_first_release_is_void(client):
    user = confirmed("Asha")
    link = f"/accounts/password/reset/key/{user.pk}-{default_token_generator.make_token(user)}/"
    assert client.get(link).context["token_fail"]


def test_one_address_cannot_fill_the_database_with_answers(client, monkeypatch):
    monkeypatch.setattr(repeats, "KEPT_POSTS", repeats.KEPT_POSTS._replace(times=3))
    client.cookies["csrftoken"] = "a" * 32
    client.post("/nowhere/", {"post_key": "0"})
    for key in "1234":
        client.post("/play/bots/", {"post_key": key})
    assert Post.objects.count() == 2


def test_ipv6_is_counted_by_its_network():
    def guess(address):
        return Client(REMOTE_ADDR=address).get("/r/BBBBBB/").status_code

    assert [guess(f"2001:db8:0:1::{n + 1:x}") for n in range(21)][-2:] == [404, 429]
    assert guess("2001:db8:0:2::1") == 404


@pytest.mark.parametrize("path", ["/play/bots/", "/accounts/login/"])
def test_too_many_proxies_are_named_as_the_cause(client, settings, caplog, path):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    client.cookies["csrftoken"] = "a" * 32
    page = client.post(path, {"post_key": "1"}, headers={"X-Forwarded-For": "203.0.113.7"})
    assert (page.status_code, "lower GETAWAY_PROXIES" in page.text) == (503, True)
    assert "GETAWAY_PROXIES is too high" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_the_databases_counts_lose_no_race_and_expire():
    cache, added = caches.DatabaseCache("", {}), []
    at_once(*[lambda: added.append(cache.add("count", 0, 60))] * 4)
    at_once(*[lambda: cache.incr("count")] * 4)
    assert (sorted(added), cache.get("count")) == ([False, False, False, True], 4)

    def take_turns():
        for _ in range(40):
            if cache.add("lock", True, 10):
                cache.delete("lock")

    at_once(*[take_turns] * 4)
    with time_machine.travel(timezone.now().timestamp() + 61):
        assert cache.get("count") is None
        assert cache.add("count", 1, 60)
