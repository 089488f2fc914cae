"""The site's own backups, and what the console says of them, the disk and the mail."""

import shutil
import zipfile
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from accounts import disk
from accounts.models import Letter
from config.ops import backups, own_backups, preparing
from games.moderation import upkeep
from tests.support.staff import make_admin
from tests.support.tables import person, signed_in

DAY = 24 * 3600
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def kept(settings, tmp_path):
    """With the full stack's cache, which holds only JSON."""
    settings.CACHES = settings.CACHES | {"default": {"BACKEND": "accounts.caches.DatabaseCache"}}
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path / "backups", 2
    return lambda: sorted(settings.BACKUP_DIR.glob("*.zip"))


@pytest.fixture
def leave(monkeypatch):
    """So many megabytes on every disk."""
    usage = shutil.disk_usage("/")
    return lambda mb: monkeypatch.setattr(
        shutil, "disk_usage", lambda path: usage._replace(free=mb * 2**20)
    )


def test_one_is_made_when_it_is_due_and_only_the_newest_are_kept(kept, wait):
    own_backups.make_if_due()
    assert kept() == []
    admin = signed_in(make_admin("Root"))
    own_backups.make_if_due()
    (first,) = kept()
    theirs = shutil.copy(first, first.with_name("before-eid.zip"))
    wait(DAY - 1)
    own_backups.make_if_due()
    assert kept() == [theirs, first]
    for _ in range(2):
        wait(DAY)
        own_backups.make_if_due()
    assert (len(kept()), theirs in kept(), first in kept()) == (3, True, False)
    console = admin.get("/mod/site/").text
    assert ("Backups kept: 2 of 2" in console, "need your attention" in console) == (True, False)
    wait(2 * DAY)
    assert "Overdue" in admin.get("/mod/site/").text


def test_one_that_does_not_open_or_fit_is_told_of_and_replaces_none(
    kept, wait, settings, monkeypatch, leave
):
    settings.BACKUPS_KEPT, admin = 1, signed_in(make_admin("Root"))
    own_backups.make_if_due()
    good = kept()
    wait(DAY)
    with monkeypatch.context() as patch:
        patch.setattr(backups, "_rows", lambda model, columns: [()])
        own_backups.make_if_due()
    assert "has 0 rows, not 1" in admin.get("/mod/site/").text
    leave(40)
    own_backups.make_if_due()
    assert "it needs 50 MB free" in upkeep.backups().failure
    assert (kept(), list(settings.BACKUP_DIR.glob("*.part"))) == (good, [])


def test_a_damaged_row_is_found(kept):
    person("Asha")
    own_backups.make_if_due()
    (path,) = kept()
    with zipfile.ZipFile(path) as archive:
        table = archive.getinfo("accounts_user.jsonl")
    content = bytearray(path.read_bytes())
    content[table.header_offset + 80] ^= 1
    path.write_bytes(content)
    with pytest.raises(backups.BackupError, match="not a whole Getaway backup"):
        backups.check(path)


def test_a_migration_that_keeps_failing_pushes_no_backup_out(kept, wait, monkeypatch, leave):
    person("Asha")
    monkeypatch.setattr(own_backups, "_is_about_to_migrate", lambda: True)
    monkeypatch.setattr(preparing, "call_command", lambda *command, **options: 1 / 0)
    leave(1)
    with pytest.raises(CommandError, match=r"Nothing was upgraded.*it needs 50 MB"):
        preparing.prepare()
    leave(1000)
    for _ in range(3):
        wait(5)
        with pytest.raises(ZeroDivisionError):
            preparing.prepare()
    assert len(kept()) == 1


def test_an_admin_is_warned_and_then_the_last_of_the_disk_is_kept_for_running_games(leave, client):
    admin = signed_in(make_admin("Root"))
    leave(499)
    assert ["nearly full" in each.get("/").text for each in (admin, client)] == [True, False]
    assert "499.0\xa0MB" in admin.get("/mod/site/").text
    assert client.get("/health/all").json()["checks"]["disk"] == "low"
    assert not disk.is_kept_for_running_games()
    leave(49)
    refused = client.post("/play/bots/")
    assert (refused.status_code, "makes room on its disk" in refused.text) == (409, True)
    assert not disk.is_full()


def test_the_console_tells_of_stuck_mail(settings):
    settings.EMAIL_HOST, admin = "127.0.0.1", signed_in(make_admin("Root"))
    Letter.objects.create(to="asha@example.org", subject="Just written")
    assert "No mail is stuck" in admin.get("/mod/site/").text
    Letter.objects.update(written_at=timezone.now() - timedelta(minutes=3))
    console = admin.get("/mod/site/").text
    assert ("Mails that are stuck: 1." in console, "asha@" in console) == (True, False)
