"""The bar of languages, and what an invitation carries."""

import pytest
from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.test import Client

from accounts.models import User
from games.pages import links
from tests.support.tables import PASSWORD, Party, person, signed_in

FORM = "application/x-www-form-urlencoded"


def choose(client, path="/", what="language=ur", **headers):
    return client.post(path, f"choose_{what}", content_type=FORM, headers=headers)


def language_of(client, path="/"):
    return client.get(path).headers["Content-Language"]


@pytest.fixture
def door(sent):
    return Party("Asha").room.get_absolute_url()


def test_each_landing_page_changes_language_where_it_stands_and_stores_nothing(door):
    pages = f"/ {door} /r/ZZZZZZ/ /clubs/ /events/?q=a%20b /accounts/login/?next=/x/ /nowhere"
    for path in pages.split():
        client = Client(enforce_csrf_checks=True)
        assert 'name="choose_language" value="ur" lang="ur">اردو' in client.get(path).text
        answer = choose(client, path, Origin="http://testserver")
        assert (answer.status_code, answer["Location"]) == (303, path)
        assert language_of(client, path) == "ur"
    assert (User.objects.count(), Session.objects.count()) == (1, 0)
    assert "choose_language" in render_to_string("500.html")


def test_the_pages_that_are_kept_offline_offer_no_language(db, client):
    for path in ("/offline/", "/offline/table/", "/offline/how-to-play/"):
        page = client.get(path)
        assert page.status_code == 200
        assert "choose_language" not in page.text
    assert "choose_language" not in render_to_string("errors/unreachable.html")


def test_a_wrong_choice_or_another_sites_changes_nothing(db, client):
    assert choose(client, what="language=xx").status_code == 400
    for origin in ("https://elsewhere.example", "null"):
        assert choose(client, Origin=origin).status_code == 403
    assert language_of(client) == "en"
    assert not choose(client, "/%2Felsewhere.example/")["Location"].startswith("//")


def test_the_choice_follows_into_a_guest_and_settings_can_undo_it(door, client):
    choose(client)
    client.post(door, {"nickname": "Nani"})
    assert User.objects.get(nickname="Nani").language == "ur"
    choose(client, what="language=hi")
    assert User.objects.get(nickname="Nani").language == "hi"
    form = client.get("/settings/").context["form"]
    values = {field.name: field.value() for field in form if field.value() is not False}
    client.post("/settings/", values | {"language": ""})
    assert language_of(client) == "en"


@pytest.mark.parametrize(("own", "after"), [("", "ur"), ("pa", "pa")])
def test_an_account_takes_the_choice_only_if_it_has_none(db, client, own, after):
    User.objects.filter(pk=person("Asha").pk).update(language=own)
    choose(client)
    client.post("/accounts/login/", {"login": "Asha", "password": PASSWORD})
    assert User.objects.get().language == language_of(client) == after
    client.post("/accounts/logout/")
    bilal = person("Bilal")
    client.post("/accounts/login/", {"login": "Bilal", "password": PASSWORD})
    assert User.objects.get(pk=bilal.pk).language == ""


def test_an_invitations_settings_follow_a_newcomer_into_an_account(door, client):
    welcome = client.get(f"{door}?lang=hi&ear=speech")
    assert welcome["Content-Language"] == "hi"
    assert "door-speech" in welcome.text
    assert 'id="invited-language"' in welcome.text
    assert User.objects.count() == 1
    account = {"username": "Nani", "email": "nani@example.org", "password1": PASSWORD}
    client.post("/accounts/signup/", account)
    nani = User.objects.get(username="Nani")
    assert (nani.language, nani.speaker, nani.bot_pace) == ("hi", "built_in", "slow")


def test_an_invitation_overrides_no_choice(door, client):
    link = f"{door}?lang=ur&ear=speech"
    choose(client, what="language=en")
    choose(client, what="ear=off")
    bilal = person("Bilal")
    User.objects.filter(pk=bilal.pk).update(language="en")
    for reader in (client, account := signed_in(bilal)):
        page = reader.get(link).text
        assert "Your own choice of language is kept" in page
        assert "Use these settings" in page
        assert 'data-speaker="reader"' in page
    choose(account, link, "ear=speech")
    assert User.objects.get(pk=bilal.pk).speaker == "built_in"


def test_the_qr_code_and_a_retyped_link_carry_only_what_is_known(door, client, monkeypatch):
    drawn, make = [], links.segno.make
    monkeypatch.setattr(links.segno, "make", lambda url, **how: drawn.append(url) or make(url))
    client.get(f"{door}qr.svg?lang=pa&ear=reader&more=1")
    client.get(f"{door}qr.svg?lang=<b>&ear=loud")
    assert [url.partition(door)[2] for url in drawn] == ["?lang=pa&ear=reader", ""]
    assert client.get(f"{door.lower()}?lang=pa")["Location"] == f"{door}?lang=pa"
