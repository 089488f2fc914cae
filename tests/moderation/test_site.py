"""The switches, two-factor sign-in and the guards."""

import re
import subprocess
import sys

import pytest
from allauth.mfa.totp.internal import auth as totp
from django.test import Client
from django.utils import timezone

from accounts.throttle import Limit, ThrottledError
from games.errors import RefusedError
from games.live import capacity
from games.live.play import games_may_start
from games.models import Game
from games.moderation import site
from games.ranked import queue
from games.rooms import chat, membership
from games.sockets import passes as socket
from tests.support.client import PASSWORD, ROOM_DEFAULTS
from tests.support.environment import ROOT, clean_environment
from tests.support.events import Evening, someone
from tests.support.staff import guest
from tests.support.tables import Party, signed_in
from tournaments.events import progress

pytestmark = pytest.mark.django_db


def test_the_banner_reaches_pages_and_open_tables(admin, sent):
    Party()
    site.set_switches(admin, {"banner": "Upgrade at nine"}, "Upgrade")
    assert "Upgrade at nine" in Client().get("/how-to-play/").text
    assert ("Bilal", {"type": "room.aside", "content": {"notice": "Upgrade at nine"}}) in sent


def test_closed_registration(admin):
    site.set_switches(admin, {"registration_open": False}, "Spam")
    data = {"username": "Zoya", "email": "z@example.org", "password1": PASSWORD}
    assert "Sign-up is closed" in Client().post("/accounts/signup/", data).text
    assert not type(admin).objects.filter(username="Zoya").exists()


def test_an_admin_can_shut_guests_out(admin):
    party, gul = Party(), guest()
    membership.join(party.id, gul)
    site.set_switches(admin, {"guests_allowed": False}, "A raid")
    with pytest.raises(RefusedError, match="closed to guests"):
        chat.say(party.id, gul.pk, "hello")
    for path in ("/play/bots/", "/rooms/new/", party.room.get_absolute_url()):
        assert "closed to guests" in Client().post(path, ROOM_DEFAULTS | {"nickname": "Zoya"}).text
    assert signed_in(party.users[0]).post("/play/bots/").status_code == 302


def test_with_no_new_games_the_old_ones_finish_and_a_tournament_waits(admin, settings):
    settings.TABLE_PAUSE_FACTOR = 0
    party, evening = Party().start(), Evening(4, venue="online").start()
    site.set_switches(admin, {"new_games_allowed": False}, "Upgrade")
    party.finish()
    for attempt in (party.start, lambda: queue.join(admin, 20)):
        with pytest.raises(RefusedError, match="No new games"):
            attempt()
    for path in ("/play/bots/", "/how-to-play/power/"):
        assert Client().post(path).status_code == 409
    evening.arrive(but=["P01"]).wait_out_the_grace()
    site.set_switches(admin, {"new_games_allowed": True}, "Done")
    progress.sweep()
    assert "no_show" not in evening.log()
    assert evening.arrive().tables[0].game


@pytest.mark.parametrize("where", ["here", "in another process"])
def test_a_full_site_starts_only_the_games_that_it_has_promised(
    admin, settings, monkeypatch, where
):
    settings.TABLE_PAUSE_FACTOR = 0
    party, evening = Party().start(), Evening(4, venue="online").start()
    monkeypatch.setattr(capacity, "FULL_FOR_SECONDS", 3600)
    monkeypatch.setattr(capacity, "_here", capacity.Pressure())
    capacity.note_full() if where == "here" else capacity.tell_the_other_processes()
    party.finish()
    for attempt in (party.start, lambda: queue.join(admin, 20)):
        with pytest.raises(RefusedError, match="too busy to start a new game"):
            attempt()
    for path in ("/play/bots/", "/how-to-play/power/"):
        assert "too busy to start a new game" in Client().post(path).text
    assert not games_may_start()
    assert evening.arrive().tables[0].game
    assert Game.objects.count() == 2


def test_two_factor_sign_in_also_guards_the_console_and_the_admin_site(admin):
    client, password = Client(), {"login": "Amna", "password": PASSWORD}
    client.post("/accounts/login/", password)
    client.post("/accounts/reauthenticate/", password)
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret

    def code(step):
        return totp.format_hotp_value(
            totp.hotp_value(secret, int(timezone.now().timestamp()) // 30 + step)
        )

    assert client.post("/accounts/2fa/totp/activate/", {"code": code(0)}).status_code == 302
    client = Client()
    assert client.post("/accounts/login/", password).url == "/accounts/2fa/authenticate/"
    assert [client.get(path).status_code for path in ("/mod/", "/admin/")] == [302, 302]
    client.post("/accounts/login/", password)
    client.post("/accounts/2fa/authenticate/", {"code": code(1)})
    assert [client.get(path).status_code for path in ("/mod/", "/admin/")] == [200, 200]


def test_a_hundred_people_behind_one_proxied_address_can_all_join_in(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    someone("Tariq")
    client = Client(headers={"X-Forwarded-For": "203.0.113.7"})
    for number in range(100):
        client.cookies.clear()
        data = {
            "username": f"Member {number}x",
            "email": f"{number}@example.org",
            "password1": PASSWORD,
        }
        for path, posted in (
            ("/rooms/new/", ROOM_DEFAULTS | {"nickname": "Gul"}),
            ("/accounts/signup/", data),
            ("/players/Tariq/report/", {"ground": "spam"}),
        ):
            assert client.post(path, posted).status_code == 302


def test_behind_a_proxy_a_limit_follows_the_real_address_and_not_a_forged_one(settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1

    def guess(forwarded):
        return Client().get("/r/BBBBBB/", headers={"X-Forwarded-For": forwarded}).status_code

    assert [guess(f"198.51.100.{n}, 203.0.113.7") for n in range(21)][-2:] == [404, 429]
    assert guess("203.0.113.8") == 404


def test_reports_are_limited_and_the_words_are_kept():
    client = signed_in(someone("Asha"))
    for number in range(11):
        page = client.post(
            f"/players/{someone(f'P{number}').name}/report/",
            {"ground": "spam", "comment": "My words"},
        )
    assert ("10 reports an hour" in page.text, "My words" in page.text) == (True, True)


def test_the_policy_allows_no_inline_script_and_the_templates_have_none():
    policy = Client().get("/")["Content-Security-Policy"]
    assert ("default-src 'none'" in policy, "script-src 'self'" in policy, "unsafe" in policy) == (
        True,
        True,
        False,
    )
    # The busy page may cost no second request, so its own policy names its script's hash.
    for template in {*(ROOT / "templates").rglob("*.html")} - {ROOT / "templates/errors/busy.html"}:
        assert not re.search(
            r"<script(?![^>]* src=)|<style|<[^>%]* style=| on[a-z]+=|hx-on", template.read_text()
        ), template


def test_the_deployment_check_is_clean_in_production(tmp_path):
    variables = {
        "GETAWAY_URL": "https://cards.example.org",
        "GETAWAY_PROXIES": 1,
        "EMAIL_HOST": "127.0.0.1",
        "EMAIL_FROM": "getaway@example.org",
        "GETAWAY_DATA": tmp_path,
    }
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    run = subprocess.run(
        command, cwd=ROOT, env=clean_environment(**variables), capture_output=True, text=True
    )
    assert run.stdout == "System check identified no issues (2 silenced).\n", run.stderr


def test_one_limit_on_messages_covers_all_of_a_persons_sockets(sent, monkeypatch):
    monkeypatch.setattr(socket, "MESSAGES_OF_A_PERSON", Limit("socket", times=2, seconds=60))
    party = Party()
    sessions = [signed_in(party.users[0]).session.session_key for _ in range(3)]
    *allowed, refused = (socket.admit(key, party.room.code) for key in sessions)
    assert all(socket.perform(ticket, {"do": "chat", "text": "hi"}) for ticket in allowed)
    with pytest.raises(ThrottledError):
        socket.perform(refused, {"do": "chat", "text": "hi"})
