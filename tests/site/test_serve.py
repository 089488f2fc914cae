"""`manage.py serve`, as a first-time operator meets it."""

import re
import stat

import pytest
from django.core.management import CommandError, call_command

from tests.support.client import PASSWORD, Visitor
from tests.support.mail import running_mail_server
from tests.support.processes import wait_until
from tests.support.site import Site, running_site


def test_a_first_start_and_the_next(tmp_path):
    with running_site(tmp_path, pause_factor=None) as site:
        web, key_file = site.processes["web"], tmp_path / "data" / "secret_key"
        web.wait_for_output("Ctrl+C")
        assert f"running at {site.url}/" in web.output()
        key = key_file.read_text()
        assert (len(key) > 50, stat.S_IMODE(key_file.stat().st_mode)) == (True, 0o600)

        admin = Visitor(site)
        assert "This page got away" in admin.get("/no-such-page/").text
        link = re.search(r"one-time link: http://[^/]+(\S+)", web.output())[1]
        admin.post(link, username="Root", email="root@example.org", password1=PASSWORD)

        Visitor(site).sign_up()
        web.wait_for_output("/accounts/confirm-email/")

        second = site.manage("serve", "--port", str(site.port))
        assert (second.returncode, "Choose another" in second.stderr) == (1, True)

        site.restart_web()
        assert key_file.read_text() == key
        assert web.output().count("one-time link") == 1
        assert "Site administration" in admin.get("/admin/").text
        assert site.tracebacks() == []


def test_with_mail_configured_an_email_must_be_verified(tmp_path):
    with running_mail_server() as mail, running_site(tmp_path, **mail.variables) as site:
        mail.stop()
        visitor = Visitor(site)
        assert "Confirm your email" in visitor.sign_up().text
        assert "/login/" in visitor.get("/account/").url
        wait_until(lambda: "not been sent" in visitor.get("/account/mail/").text, "the failure")
        mail.start()
        visitor.post(mail.link_for(f"{visitor.name}@example.org".lower()))
        assert visitor.name in visitor.get("/account/").text
        assert f"{site.url}/accounts/" in mail.inbox[0].get_content()


def test_google_sign_in_appears_when_configured(tmp_path):
    with running_site(tmp_path, GOOGLE_CLIENT_ID="our-id", GOOGLE_CLIENT_SECRET="s") as site:
        visitor = Visitor(site)
        assert "Continue with Google" in visitor.get("/accounts/login/").text
        token = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}
        reply = visitor.http.post(
            f"{site.url}/accounts/google/login/", token, allow_redirects=False
        )
        assert re.match(
            r"https://accounts.google.com/.*client_id=our-id", reply.headers["Location"]
        )


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"DATABASE_URL": "mysql://x"}, "DATABASE_URL must begin with postgres://"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL must begin with redis://"),
        ({"GETAWAY_PROXIES": "one"}, "GETAWAY_PROXIES must be a whole number"),
        ({"GOOGLE_CLIENT_ID": "id", "GOOGLE_CLIENT_SECRET": ""}, "GOOGLE_CLIENT_SECRET is needed"),
    ],
)
def test_a_wrong_variable_stops_the_start_and_is_named(tmp_path, variables, complaint):
    run = Site(tmp_path, None, **variables).manage("serve")
    assert (run.returncode, complaint in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_an_unknown_host_name_gets_a_page_that_says_what_to_do(client):
    response = client.get("/", HTTP_HOST="elsewhere.example")
    assert (response.status_code, "GETAWAY_URL" in response.text) == (400, True)


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_a_site_that_shows_tracebacks_listens_only_on_loopback(settings):
    settings.DEBUG = True
    with pytest.raises(CommandError, match="Tracebacks show secrets"):
        call_command("serve", host="0.0.0.0")
