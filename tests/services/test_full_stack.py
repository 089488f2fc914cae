"""PostgreSQL, Redis, Celery and Daphne, each a real process."""

import subprocess
import sys
from random import Random

import pytest

from tests.support.client import Visitor
from tests.support.environment import ROOT, clean_environment
from tests.support.processes import wait_until
from tests.support.schemas import migrated_database
from tests.support.sorting import ON_POSTGRESQL


@pytest.mark.parametrize("group", ON_POSTGRESQL)
@pytest.mark.long
def test_the_service_tests_pass_on_postgresql_too(postgres, group):
    environment = clean_environment(TEST_DATABASE_URL=migrated_database(postgres))
    environment.pop("PYTEST_XDIST_WORKER", None)
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-p",
            "no:cacheprovider",
            "-m",
            "not one_database",
            *ON_POSTGRESQL[group],
        ],
        cwd=ROOT,
        env=environment,
        capture_output=True,
        text=True,
        start_new_session=True,  # Linux shares the CPU by session, and this is the longest test.
    )
    assert run.returncode == 0, run.stdout[-6000:]


def test_a_celery_worker_times_out_a_silent_player_with_no_browser_open(full_site):
    host = Visitor(full_site)
    code = host.open_room(bots=3, turn_seconds=15)
    host.post(f"/r/{code}/start/")

    def finished():
        game = full_site.call("latest_game", code)
        return game if game["places"][0] else None

    game = wait_until(finished, "the bots to finish", seconds=120)
    (drop,) = [move for move in game["record"]["moves"] if move["seat"] == 0]
    assert (drop["do"], sorted(drop["cards"])) == ("drop", sorted(game["record"]["hands"][0]))
    assert (game["causes"].count("timeout"), game["places"][0]) == (1, 4)
    assert "enforce_deadline" in full_site.processes["timers"].output()
    assert full_site.call("connections_ever_opened") < 60
    assert "make_due_move" in full_site.processes["bots"].output()
    assert full_site.tracebacks() == []


def test_a_kill_in_mid_game_loses_nothing_and_times_nobody_out(own_site):
    host = Visitor(own_site)
    code = host.open_room(bots=3, turn_seconds=30)
    socket = host.socket(code).ready()
    host.post(f"/r/{code}/start/")
    for _ in range(2):
        seen = socket.until(lambda: socket.playable).shown
        socket.play(socket.playable[-1])
        socket.until(lambda seen=seen: socket.shown != seen)
    socket.until(lambda: socket.playable)

    own_site.kill_web()
    # The clock runs out while nobody can reach the site.
    own_site.call("set_seconds_left", code, 0)
    own_site.restart_web()

    back = host.socket(code).ready()
    assert (back.shown, back.html) == (socket.shown, socket.html)
    assert back.until(lambda: back.clock["left"] > 15_000).shown == socket.shown
    back.play_to_the_end(Random(0).choice)
    assert "timeout" not in own_site.call("latest_game", code)["causes"]
    assert own_site.tracebacks() == []
