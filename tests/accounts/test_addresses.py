"""An address counts for an account only once its holder has confirmed it."""

from datetime import timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress
from allauth.core.context import request_context
from allauth.socialaccount.models import SocialLogin
from django.test import Client
from django.utils import timezone

from accounts import first_admin, tasks
from accounts.entrances import GoogleSignupForm
from accounts.models import User
from tests.support.accounts import (
    confirmed,
    current_code,
    is_signed_in,
    link_in,
    sign_in,
    sign_up,
    signs_in,
    with_two_factor,
)
from tests.support.client import PASSWORD
from tests.support.tables import person, signed_in

pytestmark = pytest.mark.django_db
TYPO, WAITING = "stranger@example.org", "/accounts/confirm-email/"


def change_email(client, email):
    asked = client.post("/accounts/email/", {"email": email, "action_add": ""})
    return client.post(asked.url, {"password": PASSWORD})


def gets_a_reset_link(email, mailoutbox):
    Client().post("/accounts/password/reset/", {"email": email})
    assert mailoutbox[-1].to == [email]
    return "/reset/key/" in mailoutbox[-1].body


@pytest.mark.parametrize("verification", ["mandatory", "optional"])
@pytest.mark.parametrize("make", [confirmed, person])
def test_an_address_that_was_only_typed_neither_resets_nor_signs_in(
    settings, mailoutbox, verification, make
):
    settings.ACCOUNT_EMAIL_VERIFICATION = verification
    user = make("Asha")
    change_email(signed_in(user), TYPO)
    assert "/confirm-email/" in mailoutbox[-1].body
    assert not gets_a_reset_link(TYPO, mailoutbox)
    assert "not correct" in sign_in(Client(), TYPO).text
    assert sign_in(Client(), user.email).status_code == 302


def test_a_stranger_who_opens_the_link_of_a_typo_gains_nothing(confirming, mailoutbox):
    user = confirmed("Asha")
    change_email(signed_in(user), TYPO)
    link = link_in(mailoutbox[-1])
    for stranger in (Client(), signed_in(confirmed("Eve"))):
        assert stranger.post(link).url == "/accounts/login/"
        sign_in(stranger, "Eve")
        assert is_signed_in(stranger)
    assert signs_in("Asha")
    assert User.objects.get(pk=user.pk).email == user.email
    assert not gets_a_reset_link(TYPO, mailoutbox)


def test_the_same_holds_for_a_typo_at_sign_up(client, confirming, mailoutbox):
    sign_up(client, email=TYPO)
    Client().post(link_in(mailoutbox[0]))
    assert client.get(WAITING).status_code == 200
    assert not signs_in("Asha")
    assert not gets_a_reset_link(TYPO, mailoutbox)


def test_and_for_the_first_admins(client, confirming, mailoutbox):
    typed = {"username": "Root", "email": TYPO, "password1": PASSWORD}
    client.post(first_admin.invitation_path(), typed)
    link = link_in(mailoutbox[0])
    assert "Confirm your address" in client.get("/account/").text
    assert not gets_a_reset_link(TYPO, mailoutbox)
    client.post(link)
    assert gets_a_reset_link(TYPO, mailoutbox)


def test_a_change_needs_the_password_and_the_old_address_hears_of_it(confirming, mailoutbox):
    client = signed_in(user := confirmed("Asha"))
    asked = client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert asked.url.startswith("/accounts/reauthenticate/")
    assert "Incorrect password" in client.post(asked.url, {"password": "a guess"}).text
    assert (mailoutbox, user.emailaddress_set.count()) == ([], 1)

    client.post(asked.url, {"password": PASSWORD})
    client.post(link_in(mailoutbox[-1]))
    assert [mail.to[0] for mail in mailoutbox] == [user.email, "new@example.org", user.email]
    assert all("new@example.org" in mailoutbox[index].body for index in (0, 2))
    assert (signs_in("new@example.org"), signs_in(user.email)) == (True, False)


def test_a_link_opened_elsewhere_is_finished_by_signing_in_there(confirming, mailoutbox):
    change_email(signed_in(confirmed("Asha")), "new@example.org")
    (elsewhere := Client()).post(link_in(mailoutbox[-1]))
    sign_in(elsewhere, "new@example.org")
    assert is_signed_in(elsewhere)
    assert User.objects.get().email == "new@example.org"


def test_a_change_can_be_called_off(confirming, mailoutbox):
    change_email(client := signed_in(confirmed("Asha")), TYPO)
    client.post("/accounts/email/", {"action_remove": ""})
    assert "no longer works" in client.get(link_in(mailoutbox[-1])).text


def test_a_reset_calls_off_a_change_that_someone_else_asked_for(client, confirming, mailoutbox):
    change_email(signed_in(user := confirmed("Asha")), TYPO)
    assert gets_a_reset_link(user.email, mailoutbox)
    new = {"password1": "over the hills", "password2": "over the hills"}
    client.post(client.get(link_in(mailoutbox[-1])).url, new)
    assert user.emailaddress_set.get().email == user.email


def test_an_unconfirmed_address_is_told_nothing_about_the_account(confirming, mailoutbox):
    change_email(client := signed_in(person("Asha")), "new@example.org")
    client.post(link_in(mailoutbox[-1]))
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_a_new_password_is_told_to_the_owner_in_their_language(confirming, mailoutbox):
    user = confirmed("Asha")
    User.objects.update(language="hi")
    new = {"password1": "over the hills", "password2": "over the hills"}
    signed_in(user).post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    (mail,) = mailoutbox
    assert (mail.to, "पासवर्ड" in mail.subject) == ([user.email], True)


@pytest.mark.parametrize(
    "path", ["/accounts/password/set/", "/account/delete/", "/accounts/2fa/totp/activate/"]
)
def test_an_account_with_no_password_proves_itself_by_a_code(confirming, mailoutbox, path):
    user = confirmed("Asha")
    user.set_unusable_password()
    user.save()
    client = signed_in(user)
    asking = client.post(client.get(path).url, {"recipient": user.email})
    code = mailoutbox[0].body.split("\n\n")[2]
    assert client.post(asking.url, {"code": code}).url == path
    assert client.get(path).status_code == 200


def test_a_mistyped_sign_up_is_corrected(client, confirming, mailoutbox):
    assert sign_up(client, email=TYPO).url == WAITING
    assert "valid email" in client.post(WAITING, {"email": "asha@"}).text
    client.post(WAITING, {"email": "Asha@Example.org"})
    assert "no longer works" in client.get(link_in(mailoutbox[0])).text
    client.post(link_in(mailoutbox[1]))
    assert is_signed_in(client)
    assert User.objects.get().email == "asha@example.org"


def test_an_account_from_before_mail_corrects_its_address_only_after_two_factor(
    client, confirming, mailoutbox
):
    with_two_factor(person("Asha"))
    assert sign_in(client, "Asha").url == "/accounts/2fa/authenticate/"
    client.post(WAITING, {"email": TYPO})
    assert mailoutbox == []
    assert client.post("/accounts/2fa/authenticate/", {"code": current_code()}).url == WAITING
    client.post(WAITING, {"email": "asha@example.org"})
    client.post(link_in(mailoutbox[-1]))
    assert is_signed_in(client)


def test_someone_with_two_factor_can_change_their_address(confirming, mailoutbox):
    with_two_factor(user := confirmed("Asha"))
    change_email(client := signed_in(user), "new@example.org")
    client.post(link_in(mailoutbox[-1]))
    assert User.objects.get().email == "new@example.org"


def test_the_waiting_browser_goes_on_once_another_has_confirmed(client, confirming, mailoutbox):
    sign_up(client)
    (elsewhere := Client()).post(link_in(mailoutbox[0]))
    sign_in(elsewhere, "Asha")
    client.get(WAITING)
    assert is_signed_in(client)


def test_links_are_limited_and_the_page_says_so(client, confirming, mailoutbox):
    sign_up(client)
    pages = [client.post(WAITING, follow=True).text for _ in range(3)]
    assert (len(mailoutbox), ["no new one" in page for page in pages]) == (3, [False, False, True])


def test_only_the_mail_tells_that_an_address_has_an_account(client, confirming, mailoutbox):
    taken = confirmed("Bilal").email
    assert sign_up(client, email=taken).url == WAITING
    assert "already exists" in mailoutbox[0].body
    assert signs_in(taken)
    assert gets_a_reset_link(taken, mailoutbox)
    assert "Bilal" in mailoutbox[-1].body


def test_an_address_that_another_typed_is_no_bar_to_its_owner(client, confirming, mailoutbox):
    sign_up(Client(), "Eve")
    sign_up(client)
    client.post(link_in(mailoutbox[-1]))
    assert signs_in("asha@example.org")
    assert "no longer works" in Client().get(link_in(mailoutbox[0])).text


def test_with_no_mail_server_an_address_has_one_account(client):
    assert "already registered" in sign_up(client, email=person("Bilal").email).text


def test_whoever_began_a_sign_up_can_make_it_again(client, confirming):
    sign_up(client, email=TYPO)
    assert "too common" in sign_up(client, password="password").text
    assert User.objects.get().email == TYPO
    assert sign_up(client).url == WAITING
    assert sign_up(Client(), password="one I remember").url == WAITING
    assert User.objects.get().check_password("one I remember")


def test_an_unconfirmed_sign_up_holds_its_name_for_three_days(confirming):
    signed_in(older := person("Bilal")).get("/accounts/email/")
    sign_up(Client(), email=TYPO)
    sign_up(Client(), "Chand", "chand@example.org")
    assert "already exists" in sign_up(Client()).text
    with time_machine.travel(timezone.now() + timedelta(days=3, minutes=1)):
        assert sign_up(Client()).url == WAITING
        tasks.clear_expired()
    assert {user.email for user in User.objects.all()} == {older.email, "asha@example.org"}


def test_a_new_link_keeps_the_sign_up_for_as_long_as_it_works(client, confirming, mailoutbox):
    sign_up(client)
    with time_machine.travel(timezone.now() + timedelta(days=2, hours=23)):
        sign_in(client, "Asha")
    with time_machine.travel(timezone.now() + timedelta(days=5)):
        tasks.clear_expired()
        assert "This makes" in client.get(link_in(mailoutbox[-1])).text


def test_google_sends_the_holder_of_an_address_to_their_account(rf, confirming):
    email = confirmed("Asha").email
    proof = [EmailAddress(email=email, verified=True)]
    with request_context(request := rf.post("/")):
        request.session = {}
        typed = {"username": "Asha Rao", "email": email}
        form = GoogleSignupForm(typed, sociallogin=SocialLogin(User(), email_addresses=proof))
        assert "then connect Google" in form.errors["email"][0]


@pytest.mark.parametrize("make", [person, confirmed])
def test_an_account_with_no_password_can_always_be_deleted_even_if_suspended(mailoutbox, make):
    user = make("Asha")
    user.set_unusable_password()
    user.save()
    client = signed_in(user)
    if make is person:
        assert "give you a password" in client.get("/accounts/password/set/").text
    user.sanctions.create(kind="suspension", reason="Spam")
    if make is confirmed:
        asking = client.post(client.get("/account/delete/").url, {"recipient": user.email})
        client.post(asking.url, {"code": mailoutbox[0].body.split("\n\n")[2]})
    client.post("/account/delete/", {"proof": "Asha"})
    assert not User.objects.get().is_active
