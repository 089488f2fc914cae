"""What people do with their accounts, through Django's test client."""

import re

from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.test import Client

from tests.support.client import PASSWORD
from tests.support.tables import person

SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


def sign_up(client, name="Asha", email="asha@example.org", password=PASSWORD):
    return client.post(
        "/accounts/signup/", {"username": name, "email": email, "password1": password}
    )


def sign_in(client, login, password=PASSWORD, **more):
    return client.post("/accounts/login/", {"login": login, "password": password, **more})


def is_signed_in(client):
    return "_auth_user_id" in client.session


def signs_in(login, password=PASSWORD):
    sign_in(client := Client(), login, password)
    return is_signed_in(client)


def link_in(message):
    return re.search(r"http://testserver(\S+)", message.body)[1]


def confirmed(name):
    user = person(name)
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    return user


def with_two_factor(user):
    totp.TOTP.activate(user, SECRET)
    return RecoveryCodes.activate(user).get_unused_codes()


def current_code():
    counters = list(totp.yield_hotp_counters_from_time())
    return totp.format_hotp_value(totp.hotp_value(SECRET, counters[len(counters) // 2]))
