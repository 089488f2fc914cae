"""A full disk is named wherever it is met, and play goes on when there is room again."""

import sqlite3

import psycopg
import pytest
from django.db import OperationalError

from accounts import disk
from tests.support.client import Visitor
from tests.support.full_disk import full_disk
from tests.support.site import running_site

FULL = "disk is full"


def test_it_loses_no_move_and_is_named_by_health_pages_and_sockets(tmp_path):
    with running_site(tmp_path) as site:
        player, friend = Visitor(site), Visitor(site)
        code = player.open_room(bots=2)
        friend.join(code)
        site.call("deal_position", code, ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S", "3H 8C 5S"])
        socket = player.socket(code).ready()
        socket.until(lambda: socket.playable)
        with full_disk(site):
            socket.play("QH")
            assert FULL in socket.next("refused")
            assert socket.next("beat")

            turned_away = friend.socket(code).read()
            assert (turned_away["retry_after"], FULL in turned_away["why"]) == (15, True)
            new_game = player.post("/play/bots/")
            assert (new_game.status_code, FULL in new_game.text) == (409, True)
            assert FULL in player.get("/").text

            ready = player.get("/health/ready")
            checks = ready.json()["checks"]
            assert (ready.status_code, checks["disk"], checks["sweep"]) == (503, "full", "up")
            assert player.get("/health/live").status_code == 200
        socket.play("QH")
        socket.until(lambda: socket.shown["seq"] >= 1)
        assert socket.hand == ["9S", "5C"]
        assert (site.tracebacks(), site.last_words().count(FULL)) == ([], 1)


def sqlites_refusal():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as caught:
        database.execute("CREATE TABLE more (rows)")
    return caught.value


@pytest.mark.parametrize(
    ("cause", "is_full"),
    [
        (sqlites_refusal, True),
        (psycopg.errors.DiskFull, True),
        (psycopg.errors.LockNotAvailable, False),
    ],
)
def test_a_databases_own_word_is_believed(cause, is_full, monkeypatch):
    monkeypatch.setattr(disk, "_refused_at", disk._refused_at)
    error = OperationalError()
    error.__cause__ = cause()
    assert (disk.explains(error), disk.is_full()) == (is_full, is_full)
