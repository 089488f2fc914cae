from datetime import timedelta

from django.test import Client

from accounts.models import SanctionKind, User
from accounts.players import GUEST_SESSION_KEY
from games.models import Topic
from games.moderation import reports, sanctions
from tests.support.events import someone


def make_moderator(name):
    User.objects.filter(pk=someone(name).pk).update(is_moderator=True)
    return someone(name)


def make_admin(name):
    User.objects.filter(pk=someone(name).pk).update(is_superuser=True, is_staff=True)
    return someone(name)


def guest(nickname="Gul"):
    return User.objects.create(username=f"guest:{nickname}", nickname=nickname, is_guest=True)


def as_guest(user):
    client = Client()
    session = client.session
    session[GUEST_SESSION_KEY] = user.pk
    session.save()
    return client


def punish(actor, target, kind, hours=24):
    length = timedelta(hours=hours) if hours else None
    return sanctions.give(actor, target.pk, SanctionKind(kind), "Rude to others", length)


def report_message(reporter, message, ground="abuse"):
    matter = reports.Matter(Topic.MESSAGE, message.author.user, message.room, message=message)
    return reports.file(reporter, matter, ground, "")
