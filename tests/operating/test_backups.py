"""Backups, the move to PostgreSQL, and what earlier releases stored."""

import json
import threading
import uuid
import zipfile
from random import Random

import psycopg
import pytest

from games.engine.referee import verdicts
from tests.support.client import Visitor
from tests.support.environment import ROOT
from tests.support.processes import running_pgbouncer
from tests.support.schemas import migrated_database
from tests.support.site import Site, running_site

RELEASES = sorted((ROOT / "tests/operating/releases").iterdir())


def succeed(site, *command):
    run = site.manage(*map(str, command))
    assert run.returncode == 0, run.stderr
    return run


def rows_in(backup):
    with zipfile.ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {
            table: [
                dict(zip(listed["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{table}.jsonl").splitlines()
            ]
            for table, listed in tables.items()
        }


def test_a_backup_taken_in_mid_game_plays_on_from_postgresql(tmp_path, postgres):
    (old := tmp_path / "old").mkdir()
    (new := tmp_path / "new").mkdir()
    backup = tmp_path / "site.zip"
    with running_site(old) as site:
        waiting, busy = Visitor(site), Visitor(site, "Bilal")
        waiting.sign_up()
        sockets = {}
        for visitor in (waiting, busy):
            code = visitor.open_room(bots=3)
            sockets[visitor] = code, visitor.socket(code).ready()
            visitor.post(f"/r/{code}/start/")
        code, socket = sockets[waiting]
        socket.until(lambda: socket.playable)
        playing = threading.Thread(target=sockets[busy][1].play_to_the_end, args=[min])
        playing.start()
        succeed(site, "backup", backup)
        playing.join()
        assert "exists" in site.manage("backup", str(backup)).stderr
        assert "already has data" in site.manage("restore", str(backup)).stderr
        assert site.tracebacks() == []

    rows = rows_in(backup)
    for game in rows["games_game"]:
        assert game["seq"] == sum(m["game_id"] == game["id"] for m in rows["games_storedmove"])
    moved = Site(new, 0.02, DATABASE_URL=migrated_database(postgres))
    try:
        assert succeed(moved, "restore", backup).stderr == ""
        succeed(moved, "backup", tmp_path / "again.zip")
        assert rows_in(tmp_path / "again.zip") == rows
        moved.serve()
        waiting.url = moved.url
        back = waiting.socket(code).ready()
        assert (back.shown, back.hand) == (socket.shown, socket.hand)
        back.play_to_the_end(Random(0).choice)
        assert waiting.open_room() != code
        assert moved.tracebacks() == []
    finally:
        moved.stop()


def test_a_damaged_backup_is_refused_by_name(tmp_path):
    (tmp_path / "cut.zip").write_bytes((RELEASES[0] / "backup.zip").read_bytes()[:5000])
    run = Site(tmp_path, None).manage("restore", str(tmp_path / "cut.zip"))
    assert (run.returncode, "not a whole Getaway backup" in run.stderr) == (1, True)


def as_released(table, row, now):
    """The columns that a migration has since put another way, worked out from the new ones."""
    if table == "games_room":
        return {f"is_{kind}": row["kind_name"] == kind for kind in ("ranked", "ladder")}
    if table == "games_member":
        seats = [p for p in now["games_player"] if p["member_id"] == row["id"] and p["place"]]
        losses = sum(bool(p["is_bhaabi"] or p["dropped"]) for p in seats)
        return {"games_played": len(seats), "losses": losses}
    if table == "tournaments_event" and row["status"] == "finished":
        assert row["attend_at"], "The sweep is to work out its places again."
        return {"attend_at": None}
    return {}


@pytest.fixture
def pooled_database(postgres):
    """The hardest to restore into: behind PgBouncer, and in a time zone of its own."""
    name = f"pooled_{uuid.uuid4().hex}"
    with psycopg.connect(postgres.new_database(name), autocommit=True) as direct:
        direct.execute(f"ALTER DATABASE {name} SET timezone = 'Asia/Karachi'")
    with running_pgbouncer(postgres) as pooler:
        yield pooler.url(name)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
@pytest.mark.parametrize("way", ["its SQLite file", "its backup, on PostgreSQL"])
def test_a_released_site_opens_whole(tmp_path, request, release, way):
    if way == "its SQLite file":
        site = Site(tmp_path, None)
        zipfile.ZipFile(release / "data.zip").extractall(tmp_path / "data")
        succeed(site, "migrate")
    else:
        site = Site(tmp_path, None, DATABASE_URL=request.getfixturevalue("pooled_database"))
        succeed(site, "restore", release / "backup.zip")
    succeed(site, "backup", tmp_path / "now.zip")
    now = rows_in(tmp_path / "now.zip")
    for table, rows in rows_in(release / "backup.zip").items():
        for then, still in zip(rows, now[table], strict=False):
            assert then.items() <= (still | as_released(table, still, now)).items(), table
        assert len(now[table]) >= len(rows), table
    try:
        report = site.call("auditing.audit", [])
        carried = site.call("play_on_from_a_release")
        succeed(site, "shell", "-c", "from games.moderation import fair_play; fair_play.check()")
    finally:
        site.stop()
    assert report["problems"] == []
    assert carried["points before"] == now["games_rating"][0]["points"]
    assert carried["recomputed"] == [report["ranked games"] + 1, []]
    assert min(report["ranked games"], report["tournaments"]) > 0


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_released_records_replay_to_their_results(release):
    content = (release / "records.jsonl").read_bytes()
    orders = [json.loads(line)["order"] for line in content.splitlines()]
    assert orders
    assert [list(verdict["order"]) for verdict in verdicts(content)] == orders
