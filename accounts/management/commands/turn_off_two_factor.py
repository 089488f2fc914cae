from argparse import ArgumentParser
from typing import Any

from allauth.mfa.models import Authenticator
from django.core.mail import EmailMessage
from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import override

from accounts.addresses import ownership
from accounts.mail import outbox
from accounts.models import StaffAction, StaffDeed, User


class Command(BaseCommand):
    help = "For someone who has lost their authenticator and their recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    @transaction.atomic
    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.named(name)
        if user is None:
            raise CommandError(f"No account is called {name}.")
        if not Authenticator.objects.filter(user=user).delete()[0]:
            raise CommandError(f"{user} has no two-factor sign-in.")
        StaffAction.record(None, StaffDeed.TWO_FACTOR_OFF, "", user)
        if user.email and ownership.may_be_written_to(user, user.email):
            with override(user.language or "en"):
                news = _("Whoever runs Getaway has turned off two-factor sign-in for your account.")
                outbox.post(EmailMessage(news, news, to=[user.email]))
        self.stdout.write(f"{user} can now sign in with the password alone.")
