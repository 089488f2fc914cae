"""Whatever the mail server does, pages work and say what is true."""

from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import tasks
from accounts.deletion import delete_account
from accounts.mail import sending
from accounts.models import Letter, User
from tests.support.accounts import confirmed, is_signed_in, sign_in, sign_up
from tests.support.mail import running_mail_server
from tests.support.processes import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
WAITING = "/accounts/confirm-email/"


@pytest.fixture
def server(settings, confirming):
    with running_mail_server() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def sweep(**later):
    with time_machine.travel(timezone.now() + timedelta(**later)):
        tasks.send_mail()
        wait_until(lambda: not sending._under_way, "the mail server's answer")


def test_a_mail_is_stored_sealed_and_then_sent_once(client, server):
    sign_up(client)
    assert "Sending a mail" in client.get(WAITING).text
    assert "confirm-email" not in Letter.objects.get().body
    sweep()
    sweep(hours=1)
    assert (len(server.inbox), Letter.objects.get().body) == (1, "")
    assert "A mail was sent" in client.get("/account/mail/").text
    assert "asha@" not in Client().get("/account/mail/").text
    client.post(server.link_for("asha@example.org"))
    assert is_signed_in(client)


@pytest.mark.parametrize("fault", ["down", "451 Try later"])
def test_it_is_tried_again_until_the_server_takes_it(client, server, fault, caplog):
    server.stop() if fault == "down" else setattr(server, "reply", fault)
    assert sign_up(client).url == WAITING
    sweep()
    assert "not been sent yet" in client.get(WAITING).text
    assert ("was not sent" in caplog.text, "asha@" in caplog.text) == (True, False)

    assert sign_in(client, "Asha").url == WAITING
    assert "was sent" not in client.get(WAITING).text
    sweep()
    server.start() if fault == "down" else setattr(server, "reply", "250 OK")
    sweep(minutes=1)
    assert (len(server.inbox), "A mail was sent" in client.get(WAITING).text) == (1, True)


def test_a_server_that_hangs_holds_up_no_task(client, server):
    server.is_hanging = True
    sign_up(client)
    tasks.send_mail()
    tasks.send_mail()
    with time_machine.travel(timezone.now() + timedelta(seconds=9)):
        assert "not been sent yet" in client.get(WAITING).text
    server.is_hanging = False
    sweep()
    assert (len(server.inbox), Letter.objects.get().state) == (1, "sent")


def test_a_refused_address_is_named_and_can_be_corrected(client, server):
    server.reply = "550 No such user"
    sign_up(client, email="ahsa@example.org")
    sweep()
    assert "refused <bdi>" in client.get(WAITING).text
    server.reply = "250 OK"
    client.post(WAITING, {"email": "asha@example.org"})
    sweep(hours=1)
    assert [mail["To"] for mail in server.inbox] == ["asha@example.org"]


def test_a_reset_says_the_same_of_any_address_and_gives_up_after_a_day(server):
    server.stop()
    clients = {email: Client() for email in (confirmed("Asha").email, "nobody@example.org")}
    for email, client in clients.items():
        client.post("/accounts/password/reset/", {"email": email})
    for later, news in [(0, "not been sent yet"), (25, "could not be sent")]:
        sweep(hours=later)
        for client in clients.values():
            page = client.get("/accounts/password/reset/done/").text
            assert (news in page, "Send it again" in page) == (True, True)
    with time_machine.travel(timezone.now() + timedelta(hours=50)):
        tasks.clear_expired()
    assert not Letter.objects.exists()


def test_one_browser_can_ask_for_two_peoples_mail_but_for_no_endless_address(client, server):
    for email in ("asha@example.org", "bilal@example.org", "bilal@example.org"):
        client.post("/accounts/password/reset/", {"email": email})
    assert Letter.objects.count() == 2
    endless = f"{'a' * 60}@{('b' * 60 + '.') * 4}org"
    assert "at most 254" in client.post("/accounts/password/reset/", {"email": endless}).text


def test_a_deleted_accounts_mail_goes_with_it(client, server):
    sign_up(client)
    delete_account(User.objects.get())
    assert not Letter.objects.exists()


def test_with_no_mail_server_the_page_says_where_the_mail_is(client):
    page = client.post("/accounts/password/reset/", {"email": "a@example.org"}, follow=True).text
    assert ("sends no mail" in page, "was sent" in page) == (True, False)
