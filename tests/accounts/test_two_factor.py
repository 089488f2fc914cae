import json

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command

from accounts import two_factor
from accounts.models import StaffAction
from tests.support.accounts import (
    SECRET,
    confirmed,
    current_code,
    is_signed_in,
    sign_in,
    signs_in,
    with_two_factor,
)
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db


def answer(client, code):
    return client.post(sign_in(client, "Asha").url, {"code": code})


@pytest.mark.parametrize("by_recovery_code", [False, True])
def test_secrets_are_stored_sealed_and_work(client, by_recovery_code):
    codes = with_two_factor(confirmed("Asha"))
    stored = [each.data for each in Authenticator.objects.order_by("pk")]
    assert SECRET not in json.dumps(stored)
    assert stored[1]["seed"].startswith("gAAAA")
    answer(client, codes[0] if by_recovery_code else current_code())
    assert is_signed_in(client)


def test_a_changed_key_is_named_and_the_old_one_is_needed_for_one_start(client, settings):
    with_two_factor(confirmed("Asha"))
    old, settings.SECRET_KEY = settings.SECRET_KEY, "a new key"
    page = answer(client, current_code())
    assert (page.status_code, "SECRET_KEY_FALLBACKS" in page.text) == (503, True)
    assert not is_signed_in(client)

    settings.SECRET_KEY_FALLBACKS = [old]
    two_factor.reseal()
    settings.SECRET_KEY_FALLBACKS = []
    answer(client, current_code())
    assert is_signed_in(client)


def test_the_operator_can_turn_it_off_on_the_record(mailoutbox):
    with_two_factor(user := confirmed("Asha"))
    call_command("turn_off_two_factor", "asha")
    assert signs_in("Asha")
    assert (StaffAction.objects.get().target, mailoutbox[0].to) == (user, [user.email])
    for name, cause in [("Asha", "has no two-factor"), ("Bilal", "No account")]:
        with pytest.raises(CommandError, match=cause):
            call_command("turn_off_two_factor", name)


def test_a_code_is_read_in_any_digits(client):
    with_two_factor(confirmed("Asha"))
    answer(client, current_code().translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")))
    assert is_signed_in(client)


def test_the_key_outlasts_a_trip_to_the_app(client):
    confirmed("Asha")
    sign_in(client, "Asha")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    first, again = (client.get("/accounts/2fa/totp/activate/") for _ in range(2))
    key = first.context["form"].secret
    assert f'value="{key}" readonly' in again.text
    assert f'href="otpauth://totp/41736861%40example.org?secret={key}' in again.text
