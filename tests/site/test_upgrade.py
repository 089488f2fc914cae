"""A database of the first release opens whole."""

import json
import subprocess
import sys

import pytest

from tests.support.environment import ROOT, clean_environment

FILL_AND_UPGRADE = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from tests.site.upgrading import RELEASED

first = [("accounts", "0001_initial"), ("games", "0001_initial")]
old = MigrationExecutor(connection).migrate(first).apps.get_model
user = old("accounts.User").objects.create(username="BiIal", username_key="biial")
old("accounts.User").objects.create(username="Bilal", username_key="bilal")
room = old("games.Room").objects.create(code="BBBBBB", name="Ours")
member = old("games.Member").objects.create(room_id=room.pk, user_id=user.pk, position=1)
long_ago = "2020-01-01T00:00Z"
said = {"room_id": room.pk, "author_id": member.pk, "text": "Hi", "sent_at": long_ago}
old("games.ChatMessage").objects.create(**said)
new = MigrationExecutor(connection).migrate(RELEASED).apps.get_model
keys = new("accounts.User").objects.values_list("lookalike_key", flat=True)
print(*keys, new("games.ChatMessage").objects.get().room.name)
"""


def run_in_new_site(code, folder):
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", code]
    environment = clean_environment(GETAWAY_DATA=folder)
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_lookalike_accounts_and_old_chat_reach_the_first_release(tmp_path):
    assert run_in_new_site(FILL_AND_UPGRADE, tmp_path) == "bllal bllal Ours\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("upgraded")


@pytest.fixture(scope="module")
def found(folder):
    code = "from tests.site.upgrading import upgrade; upgrade()"
    return json.loads(run_in_new_site(code, folder))


def test_two_factor_is_sealed_and_nobody_is_signed_out_by_the_upgrade(found, folder):
    assert found["two_factor_and_sessions"] == ["PLAINSECRET", "46812731", 14, 365]
    stored = b"".join(path.read_bytes() for path in folder.glob("getaway.sqlite3*"))
    assert (b"PLAINSECRET" in stored, b"plainseed" in stored) == (False, False)


def test_two_accounts_that_come_to_share_a_key_both_keep_their_names(found):
    assert found["namesakes"] == [1, 2, 3, 4, 3, 4, 1]


def test_stored_rooms_get_their_kinds_and_no_chat_goes_early(found):
    kinds, left = found["rooms_and_chat"]
    assert kinds == "casual practice lesson ranked ladder event_table club"
    assert left == [2, 1, 0]


def test_stored_rooms_events_and_games_keep_their_clocks(found):
    assert found["clocks"] == ["20 0 play", "20 0 play", True, "PERSON False 1", "PERSON False 0"]


def test_stored_ratings_carry_over_and_what_was_rated_by_order_is_marked(found):
    assert found["ratings"] == {
        "rating": [1700, 11, True],
        "rows": [[True, False, False], [True, False, True]],
        "awaiting": True,
        "to refit": ["steady"],
    }


def test_stored_entries_are_linked_and_only_one_persons_are_merged(found):
    assert found["club_lists"]["linked"] == [
        ["Ali", False, [3, None]],
        ["Ali 2", False, [4, 3]],
        ["Hina", False, [6]],
        ["Hina", True, [5, None]],
        ["Omar", True, [5, 4]],
        ["Sana", False, [7]],
        ["Sana 2", False, [8]],
        ["Zoya", False, [2, 1]],
        ["علي", False, [6]],
        ["علی 2", False, [7]],
    ]


def test_the_upgrades_merges_can_be_undone(found):
    assert found["club_lists"]["split"] == [
        ["Omar", False, [5]],
        ["Omar", True, [4]],
        ["Zoya", False, [None, 1]],
        ["Zoya 2", False, [2]],
    ]


def test_someone_removed_from_a_club_before_the_upgrade_may_enter_again(found):
    assert found["club_lists"]["rejoins"]
