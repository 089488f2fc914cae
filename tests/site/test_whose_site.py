"""The site's name and contact, and its About, Privacy and Conduct pages."""

from datetime import timedelta

import pytest
from django.core import mail

from accounts.models import StaffAction
from games.moderation import retention
from tests.support.accounts import sign_up
from tests.support.staff import make_admin
from tests.support.tables import signed_in

NAME = "Nani’s <b>Table</b>"


@pytest.fixture
def admin(sent):
    return signed_in(make_admin("Root"))


def test_the_name_and_the_contact_are_wherever_the_site_speaks_of_itself(admin, client):
    assert "not yet said how to reach them" in client.get("/about/").text
    switches = dict.fromkeys(["registration_open", "guests_allowed", "new_games_allowed"], "on")
    ours = {"name": NAME, "contact": "nani@example.org", "reason": "It is ours"}
    admin.post("/mod/site/", switches | ours)
    escaped = "Nani’s &lt;b&gt;Table&lt;/b&gt;"
    for path in ("/", "/about/", "/ur/conduct/"):
        page = client.get(path).text
        assert (f"{escaped}</title>" in page, NAME in page) == (True, False)
        assert f">{escaped}</span></a>" in page
    assert 'href="mailto:nani@example.org"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    sign_up(client)
    assert mail.outbox[0].subject.startswith(f"{NAME}: ")


def test_an_admins_words_are_text_and_come_in_the_readers_language_if_they_can(admin, client):
    words = {"en": "We meet on Sundays.\r\n\r\n<script> https://example.org/", "ur": "ہر اتوار"}
    assert admin.post("/mod/site/conduct/", words)["Location"] == "/conduct/"
    english, urdu, hindi = (client.get(f"/{code}/conduct/").text for code in ("en", "ur", "hi"))
    assert (
        '<p>We meet on Sundays.</p>\n\n<p>&lt;script&gt; <a href="https://example.org/"' in english
    )
    assert ("ہر اتوار" in urdu, "Sundays" in urdu) == (True, False)
    assert '<div id="added" lang="en" dir="auto"><p>We meet' in hindi
    assert "Sundays" not in client.get("/en/about/").text
    assert StaffAction.objects.get(deed="page").detail == "Conduct: en, ur"

    refused = admin.post("/mod/site/conduct/", {"en": "a" * 10_001}).text
    assert ("at most 10000" in refused, "a" * 10_001 in refused) == (True, True)
    stale = admin.post("/mod/site/conduct/", {"en": "Mondays", "initial-en": ""}).text
    assert "While you were editing" in stale


def test_privacy_gives_the_periods_by_which_things_are_deleted(db, client, settings, monkeypatch):
    page = client.get("/privacy/").text
    assert all(words in page for words in ("message: 30 days", "in about 7 days", "for 12 hours"))
    assert "mail provider" not in page
    settings.CHAT_KEPT_DAYS, settings.BACKUPS_KEPT = 1, 0
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    monkeypatch.setattr(retention, "EVIDENCE_KEPT", timedelta(days=90))
    page = client.get("/privacy/").text
    assert all(words in page for words in ("message: 1 day.", "90 days from", "mail provider"))
    assert "until they are replaced" not in page
