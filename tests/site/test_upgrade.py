"""A database of the first release opens whole."""

import subprocess
import sys

from tests.support.environment import ROOT, clean_environment

FILL_AND_UPGRADE = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

first = [("accounts", "0001_initial"), ("games", "0001_initial")]
old = MigrationExecutor(connection).migrate(first).apps.get_model
user = old("accounts.User").objects.create(username="BiIal", username_key="biial")
old("accounts.User").objects.create(username="Bilal", username_key="bilal")
room = old("games.Room").objects.create(code="BBBBBB", name="Ours")
member = old("games.Member").objects.create(room_id=room.pk, user_id=user.pk, position=1)
long_ago = "2020-01-01T00:00Z"
said = {"room_id": room.pk, "author_id": member.pk, "text": "Hi", "sent_at": long_ago}
old("games.ChatMessage").objects.create(**said)
call_command("migrate", verbosity=0)
call_command("makemigrations", check=True, verbosity=0)

from accounts.models import User
from games.models import ChatMessage
from games.moderation.retention import delete_old_chat
delete_old_chat()
print(*User.objects.values_list("lookalike_key", flat=True), ChatMessage.objects.get().room)
"""


TWO_FACTOR_AND_SESSIONS = """
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

executor = MigrationExecutor(connection)
leaves = executor.loader.graph.leaf_nodes()
theirs = [leaf for leaf in leaves if leaf[0] in ("mfa", "sessions")]
old = executor.migrate([("accounts", "0005_languages"), *theirs]).apps.get_model
keys = []
for name in ("root", "asha"):
    fields = {"username": name, "username_key": name, "is_superuser": name == "root"}
    user, session = old("accounts.User").objects.create(**fields), SessionStore()
    session["_auth_user_id"] = str(user.pk)
    session.create()
    keys.append(session.session_key)
add = old("mfa.Authenticator").objects.create
add(user_id=user.pk, type="totp", data={"secret": "PLAINSECRET"})
add(user_id=user.pk, type="recovery_codes", data={"seed": "plainseed", "used_mask": 1})
call_command("migrate", verbosity=0)

from allauth.mfa.models import Authenticator
from allauth.mfa.utils import decrypt
from django.contrib.sessions.models import Session
totp, codes = Authenticator.objects.order_by("pk")
days = [(Session.objects.get(pk=key).expire_date - timezone.now()).days + 1 for key in keys]
print(decrypt(totp.data["secret"]), codes.wrap().get_unused_codes()[0], *days)
connection.close()
"""


def run_in_new_site(code, folder):
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", code]
    environment = clean_environment(GETAWAY_DATA=folder)
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_two_factor_is_sealed_and_nobody_is_signed_out_by_the_upgrade(tmp_path):
    assert run_in_new_site(TWO_FACTOR_AND_SESSIONS, tmp_path) == "PLAINSECRET 46812731 14 365\n"
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("getaway.sqlite3*"))
    assert (b"PLAINSECRET" in stored, b"plainseed" in stored) == (False, False)


NAMESAKES = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

old = MigrationExecutor(connection).migrate([("accounts", "0005_languages")]).apps.get_model
names = ["علي", "علی", "كامران", "Raj२"]
for name in names:
    old("accounts.User").objects.create(username=name, username_key=name.casefold())
call_command("migrate", verbosity=0)

from accounts.models import User
for user in User.objects.all():
    user.save()
print(*(User.objects.named(name).pk for name in [*names, "کامران", "raj2", "على"]))
"""


def test_two_accounts_that_come_to_share_a_key_both_keep_their_names(tmp_path):
    assert run_in_new_site(NAMESAKES, tmp_path) == "1 2 3 4 3 4 1\n"


ROOMS_AND_CHAT = """
from datetime import timedelta
import time_machine
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

released = [("accounts", "0005_languages"), ("games", "0005_languages")]
old = MigrationExecutor(connection).migrate([*released, ("tournaments", "0001_initial")]).apps
user = old.get_model("accounts.User").objects.create(username="Asha", username_key="asha")
named = {"named_by_id": user.pk}
rooms = [named, {}, {"lesson": "x"}, {"is_ranked": True}, {"is_ladder": True}, {"event_url": "/e/"}]
for number, fields in enumerate([*rooms, named]):
    room = old.get_model("games.Room").objects.create(code=number, **fields)
club = old.get_model("tournaments.Club").objects.create(name="Ours")
old.get_model("tournaments.ClubRoom").objects.create(club_id=club.pk, room_id=room.pk)

now, day = timezone.now(), timedelta(days=1)
old.get_model("accounts.Switches").objects.create(pk=1, retention_from=now - 10 * day)
member = old.get_model("games.Member").objects.create(room_id=room.pk, position=1)
for age in (90, 5):
    said = {"room_id": room.pk, "author_id": member.pk, "sent_at": now - age * day}
    old.get_model("games.ChatMessage").objects.create(**said)
call_command("migrate", verbosity=0)

from games.models import ChatMessage, Room
from games.moderation.retention import delete_old_chat
print(*Room.objects.order_by("pk").values_list("kind_name", flat=True))
for days in (19, 21, 26):
    with time_machine.travel(now + days * day):
        delete_old_chat()
    print(ChatMessage.objects.count())
"""


def test_stored_rooms_get_their_kinds_and_no_chat_goes_early(tmp_path):
    kinds, *left = run_in_new_site(ROOMS_AND_CHAT, tmp_path).splitlines()
    assert kinds == "casual practice lesson ranked ladder event_table club"
    assert left == ["2", "1", "0"]


def test_lookalike_accounts_and_old_chat_survive_the_upgrade(tmp_path):
    assert run_in_new_site(FILL_AND_UPGRADE, tmp_path) == "bllal bllal Ours\n"


CLOCKS = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

released = [("accounts", "0005_languages"), ("games", "0005_languages")]
old = MigrationExecutor(connection).migrate([*released, ("tournaments", "0001_initial")]).apps
clock = {"turn_seconds": 20, "on_timeout": "play"}
club = old.get_model("tournaments.Club").objects.create(name="Ours")
now = timezone.now()
old.get_model("tournaments.Event").objects.create(club_id=club.pk, starts_at=now, **clock)
room = old.get_model("games.Room").objects.create(code="A", is_ranked=True, **clock)
stored = {"room_id": room.pk, "show_counts": True, "setup": {}, "snapshot": {}, "deadline": now}
game = old.get_model("games.Game").objects.create(**stored)
for seat, cause in enumerate(["timeout", "choice"]):
    old.get_model("games.Player").objects.create(game_id=game.pk, seat=seat)
    move = {"seq": seat + 1, "seat": seat, "action": "play", "cause": cause}
    old.get_model("games.StoredMove").objects.create(game_id=game.pk, **move)
call_command("migrate", verbosity=0)

from games.models import Game, Room
from tournaments.models import Event
for row in (Room.objects.get(), Event.objects.get()):
    print(row.turn_seconds, row.reserve_seconds, row.on_timeout)
print(Game.objects.get().deadline == now)
for player in Game.objects.get().players.all():
    print(player.controller.name, player.is_on_the_way, player.cards_by_a_bot)
"""


def test_stored_rooms_events_and_games_keep_their_clocks(tmp_path):
    assert run_in_new_site(CLOCKS, tmp_path).splitlines() == [
        "20 0 play",
        "20 0 play",
        "True",
        "PERSON False 1",
        "PERSON False 0",
    ]
