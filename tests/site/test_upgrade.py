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


def test_lookalike_accounts_and_old_chat_survive_the_upgrade(tmp_path):
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", FILL_AND_UPGRADE]
    environment = clean_environment(GETAWAY_DATA=tmp_path)
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.stdout == "bllal bllal Ours\n", run.stderr
