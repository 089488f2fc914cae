"""With no mail server, an admin gives someone who is locked out a link."""

import re

import pytest
from django.core import mail
from django.test import Client

from accounts.models import ResetLink, StaffAction, User
from tests.support.accounts import (
    current_code,
    is_signed_in,
    sign_in,
    sign_up,
    signs_in,
    with_two_factor,
)
from tests.support.client import PASSWORD
from tests.support.staff import guest, make_admin
from tests.support.tables import Party, person, signed_in

NEW = "a quite different one"


@pytest.fixture
def admin(sent):
    root = make_admin("Root")
    root.set_password(PASSWORD)
    root.save()
    sign_in(client := Client(), "Root")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def ask(admin, user):
    return admin.post(f"/mod/people/{user.pk}/reset-link/", {"reason": "She rang me"})


def link_for(admin, user):
    return re.search(r'id="link" value="http://testserver(.*?)"', ask(admin, user).text)[1]


def use(link, client=None):
    client = client or Client()
    page = client.get(link, follow=True)
    return client.post(page.request["PATH_INFO"], {"password1": NEW, "password2": NEW})


def test_it_works_once_and_is_logged_and_told(admin):
    asha = person("Asha")
    old_phone, link = signed_in(asha), link_for(admin, asha)
    logged = StaffAction.objects.get(deed="reset_link")
    assert (logged.actor_name, logged.target, logged.reason) == ("Root", asha, "She rang me")
    assert "something new in Notices" in old_phone.get("/").text
    assert "The admin Root made a link" in old_phone.get("/account/notices/").text

    use(link, new_phone := Client())
    assert (is_signed_in(new_phone), signs_in("Asha", NEW), signs_in("Asha")) == (True, True, False)
    assert "something new in Notices" in new_phone.get("/").text
    assert "It has been used" in new_phone.get("/account/notices/").text
    assert "no longer works" in Client().get(link).text


def test_it_is_ended_by_its_person_by_a_later_one_and_by_time(admin, wait):
    asha = person("Asha")
    phone, first, second = signed_in(asha), link_for(admin, asha), link_for(admin, asha)

    def works(link):
        return Client().get(link).status_code == 302

    assert (works(first), works(second)) == (False, True)
    phone.post("/account/reset-link/cancel/")
    assert not works(second)
    third = link_for(admin, asha)
    wait(3 * 24 * 3600 + 1)
    assert not works(third)


def test_it_is_neither_made_nor_used_during_a_game(admin):
    party = Party("Asha", bots=3)
    (asha,) = party.users
    link = link_for(admin, asha)
    party.start()
    assert "They are in a game" in ask(admin, asha).text
    assert "This account is in a game" in use(link).text
    assert (ResetLink.objects.count(), signs_in("Asha", NEW)) == (1, False)
    party.play_to_the_end()
    use(link)
    assert signs_in("Asha", NEW)


def test_it_does_not_get_past_two_factor(admin):
    with_two_factor(asha := person("Asha"))
    answer = use(link_for(admin, asha), phone := Client())
    assert answer["Location"].endswith("/2fa/authenticate/")
    assert not is_signed_in(phone)
    phone.post("/accounts/2fa/authenticate/", {"code": current_code()})
    assert is_signed_in(phone)


def test_there_is_none_for_a_guest_for_oneself_or_beside_a_mail_server(admin, settings):
    asha = person("Asha")
    assert "Only a person’s account" in ask(admin, guest()).text
    assert "This concerns you" in ask(admin, User.objects.get(username="Root")).text
    assert "reauthenticate" in ask(signed_in(User.objects.get(username="Root")), asha)["Location"]
    settings.EMAIL_HOST = "127.0.0.1"
    assert "reset-link" not in admin.get(f"/mod/people/{asha.pk}/").text
    assert "on a site with no mail" in ask(admin, asha).text
    assert not ResetLink.objects.exists()


def test_a_public_site_with_no_mail_says_so_and_tells_nobody_whose_address_it_has(db, settings):
    settings.IS_PUBLIC = True
    page = Client().get("/accounts/password/reset/").text
    assert ("Ask its admin for a link" in page, "Send me a link" in page) == (True, False)
    for name in ("Asha", "Bilal"):
        sign_up(client := Client(), name, "family@example.org")
        assert is_signed_in(client)
    mail.outbox.clear()
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    client.post("/accounts/email/", {"action_add": "", "email": "bilal@example.org"})
    assert (signs_in("bilal@example.org"), mail.outbox) == (True, [])
