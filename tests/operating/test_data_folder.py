"""The site keeps its own files private, and leaves every other file as it was."""

import json
import shutil
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from config import data_folder
from config.ops import backups, built_files, keys
from tests.support.client import Visitor
from tests.support.environment import ROOT, settings_from
from tests.support.schemas import copy_sqlite_to, migrated_database
from tests.support.site import Site

RELEASE = ROOT / "tests/operating/releases/0.1.0"
KEY = "the key of the site that was backed up"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_an_earlier_releases_folder_is_made_private_and_loses_only_what_it_built(tmp_path, site):
    data = tmp_path / "data"
    zipfile.ZipFile(RELEASE / "data.zip").extractall(data)
    copy_sqlite_to(data / data_folder.SQLITE)  # test_backups.py upgrades the release's own.
    shutil.copytree(site.folder / "data" / data_folder.STATIC, data / "static")
    theirs = {"notes.txt": b"mine", "css/mine.css": b"p {}", "css/base.css": b"edited"}
    for name, content in theirs.items():
        (data / "static" / name).write_bytes(content)
    (data / "supervisord.conf").write_text("another program's")
    for path in (data, *data.iterdir()):
        path.chmod(0o755 if path.is_dir() else 0o644)

    upgraded = Site(tmp_path, None)
    try:
        upgraded.serve()
        assert Visitor(upgraded).get("/static/notes.txt").status_code == 404
        assert Visitor(upgraded).get("/static/css/base.css").content != b"edited"
        assert upgraded.manage("backup", str(data / "site.zip")).returncode == 0
        assert (data / "getaway.sqlite3-wal").exists()
        readable = {path.name for path in data.iterdir() if mode(path) & 0o077}
        built = [path for path in (data / data_folder.STATIC).rglob("*") if mode(path) & 0o077]
    finally:
        upgraded.stop()
    assert (readable, built, mode(data)) == ({"static", "supervisord.conf"}, [], 0o755)
    assert contents(data / "static") == theirs


@pytest.mark.parametrize("manifest", [None, "[]", '{"paths": {"a.js": "a.1.js"}, "stats": {}}'])
def test_a_static_folder_that_the_site_did_not_build_is_left(tmp_path, settings, manifest):
    """Such as the source's, when the data folder is the checkout."""
    shutil.copytree(ROOT / "static", tmp_path / "static")
    (tmp_path / "static/version").write_text("0123456789ab")
    if manifest:
        (tmp_path / "static/staticfiles.json").write_text(manifest)
    before = contents(tmp_path / "static")
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / data_folder.STATIC
    settings.STATIC_ROOT.mkdir()
    (stray := settings.STATIC_ROOT / "notes.txt").touch()
    built_files.build()
    assert (contents(tmp_path / "static") == before, stray.exists()) == (True, True)


def test_data_cannot_be_kept_among_the_files_that_are_served():
    with pytest.raises(SystemExit, match="GETAWAY_DATA must be outside"):
        settings_from("site", GETAWAY_DATA=ROOT / "static/data")
    assert not (ROOT / "static/data").exists()


def test_folders_made_on_the_way_are_private(tmp_path):
    demo = Site(tmp_path, None)
    demo.environment["GETAWAY_DATA"] = str(tmp_path / "data/demo")
    assert "No site was found" in demo.manage("first_admin").stderr
    assert (mode(tmp_path / "data"), mode(tmp_path / "data/demo")) == (0o700, 0o700)


@pytest.mark.parametrize(
    ("before", "is_home", "after"),
    [(0o755, False, 0o700), (0o755, True, 0o755), (0o1777, False, 0o1777)],
)
def test_a_folder_is_closed_only_if_it_is_the_sites_alone(tmp_path, before, is_home, after):
    tmp_path.chmod(before)
    settings_from("site", GETAWAY_DATA=tmp_path, **{"HOME": tmp_path} if is_home else {})
    assert mode(tmp_path) == after


@pytest.fixture
def backup(tmp_path):
    """Of a site that made its own key."""
    with (
        zipfile.ZipFile(RELEASE / "backup.zip") as old,
        zipfile.ZipFile(tmp_path / "site.zip", "w") as new,
    ):
        keyed = {"key": KEY, "key_fingerprint": backups._fingerprint(KEY)}
        for name in old.namelist():
            content = old.read(name)
            is_manifest = name == "manifest.json"
            new.writestr(name, json.dumps(json.loads(content) | keyed) if is_manifest else content)
    return tmp_path / "site.zip"


def test_a_trial_restore_leaves_the_key_of_the_site_in_its_folder(tmp_path, postgres):
    (data := tmp_path / "data").mkdir()
    copy_sqlite_to(data / data_folder.SQLITE)
    (data / "secret_key").write_text(KEY)
    backup = tmp_path / "site.zip"
    first_player = "User.objects.create(username='Asha'); from django.core import management;"
    backing_up = f"management.call_command('backup', {str(backup)!r})"
    Site(tmp_path, None).manage("shell", "-c", first_player + backing_up).check_returncode()
    trial = Site(tmp_path, None, DATABASE_URL=migrated_database(postgres))
    (data / "secret_key").write_text("the living site's")
    run = trial.manage("restore", str(backup))
    assert (run.returncode, "Set GETAWAY_DATA to a new folder" in run.stderr) == (1, True)
    assert (data / "secret_key").read_text() == "the living site's"

    (data / "secret_key").write_text(KEY)  # Now it is that site's own move to PostgreSQL.
    run = trial.manage("restore", str(backup))
    assert (run.returncode, run.stderr, (data / "secret_key").read_text()) == (0, "", KEY)


@pytest.fixture
def folder(tmp_path, settings, monkeypatch, db):
    """Restores into it do everything but touch the tables."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    settings.SECRET_KEY = data_folder.kept_or_new_key(settings.DATA_DIR)
    for step in ("_check_database_can_take", "_make_tables", "_fill", "call_command"):
        monkeypatch.setattr(backups, step, lambda *args, **options: 0)
    return settings.DATA_DIR


def test_migrations_after_a_restore_run_with_the_restored_key(
    folder, backup, settings, monkeypatch
):
    (folder / data_folder.START_LOCK).touch()
    keys.note_use()  # It was started, and has had no player.
    seen = []
    monkeypatch.setattr(backups, "call_command", lambda *_, **__: seen.append(settings.SECRET_KEY))
    assert backups.restore(backup).has_same_key
    assert (seen, data_folder.kept_key(folder), mode(folder / "secret_key")) == ([KEY], KEY, 0o600)


@pytest.mark.parametrize("sign", [data_folder.START_LOCK, f"{data_folder.SERVED}0123456789ab"])
def test_the_key_of_a_site_with_another_database_is_left_too(folder, backup, settings, sign):
    (folder / sign).touch()
    with pytest.raises(CommandError, match="another site may need"):
        call_command("restore", backup)
    assert data_folder.kept_key(folder) == settings.SECRET_KEY != KEY


def test_a_key_from_the_environment_replaces_none(folder, backup, settings, monkeypatch, capsys):
    kept = settings.SECRET_KEY
    monkeypatch.setenv("SECRET_KEY", "chosen")
    settings.SECRET_KEY = "chosen"
    call_command("restore", backup)
    assert "SECRET_KEY is not the old site's" in capsys.readouterr().err
    assert (data_folder.kept_key(folder), settings.SECRET_KEY) == (kept, "chosen")


def test_an_sqlite_file_counts_as_a_site_once_it_has_a_player(folder):
    with closing(sqlite3.connect(folder / data_folder.SQLITE, isolation_level=None)) as database:
        database.execute("CREATE TABLE accounts_user (id)")
        assert not keys._sqlite_has_players()
        database.execute("INSERT INTO accounts_user VALUES (1)")
        assert keys._sqlite_has_players()


def test_a_backup_pages_through_a_table_without_losing_a_row(db, monkeypatch, django_user_model):
    monkeypatch.setattr(backups, "_ROWS_AT_ONCE", 2)
    people = [django_user_model.objects.create(username=f"Player{letter}") for letter in "ABCDE"]
    rows = backups._rows(django_user_model, ["username", "id"])
    assert list(rows) == [(person.username, person.pk) for person in people]
