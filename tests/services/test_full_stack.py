"""PostgreSQL, Redis, Celery and Daphne, each a real process."""

import re
import subprocess
import sys
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import PASSWORD, Visitor
from tests.support.environment import ROOT, clean_environment
from tests.support.processes import free_port, wait_until
from tests.support.schemas import migrated_database
from tests.support.screens import path_in, screen_socket, ticket_at
from tests.support.sorting import ON_POSTGRESQL

HANDS = ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S", "3H 8C 5S"]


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


def test_one_table_across_two_web_processes_survives_a_redis_restart(full_site):
    other_port = free_port()
    full_site.serve("second web", other_port)
    asha, bilal = Visitor(full_site), Visitor(full_site, "Bilal")
    code = asha.open_room()
    bilal.join(code)
    for _ in range(2):
        asha.post(f"/r/{code}/bots/")
    full_site.call("deal_position", code, HANDS)
    here = asha.socket(code).ready()
    there = bilal.socket(code, url=f"http://127.0.0.1:{other_port}").ready()
    ticket = ticket_at(full_site, path_in(asha.post(f"/r/{code}/tv/link/")))
    tv = screen_socket(f"http://127.0.0.1:{other_port}", ticket)
    tv.next("version")
    here.play("QH")
    there.until(lambda: there.playable == ["2H"])
    tv.until(lambda: "Asha leads the Queen of Hearts." in tv.said)

    full_site.redis.kill()
    there.play("2H")
    here.until(lambda: here.shown["seq"] == 2)
    tv.until(lambda: "Two of Hearts" in tv.html["trick"])
    here.send(do="chat", text="Still here")
    assert here.next("chat_sent") == "Still here"
    full_site.redis.start()
    here.until(lambda: here.playable, seconds=120)
    assert here.said.count("Bilal plays the Two of Hearts.") == 1
    assert here.said.count("Koel (bot) plays the King of Hearts.") == 1
    asha.post(f"/r/{code}/tv/off/")
    with pytest.raises(ConnectionClosed):
        tv.next("never sent")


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


def test_sanctions_and_signing_out_bite_at_once_in_another_process(full_site):
    other_port = free_port()
    full_site.serve("second web", other_port)
    people = [Visitor(full_site, name) for name in ("Asha", "Bilal", "Chand", "Dua")]
    for visitor in people:
        visitor.sign_up()
    code = people[0].open_room()
    for visitor in people[1:]:
        visitor.join(code)
    asha, bilal, chand, dua = (
        v.socket(code, url=f"http://127.0.0.1:{other_port}").ready() for v in people
    )

    moderator = Visitor(full_site, "Meher")
    moderator.sign_up()
    full_site.call("make_staff", moderator.name, "moderator")

    def sanction(visitor, kind):
        page = re.search(r"/mod/people/\d+/", moderator.get(f"/mod/people/?q={visitor.name}").text)[
            0
        ]
        moderator.post(f"{page}sanction/", kind=kind, hours=1, reason="Rude")

    sanction(people[0], "chat")
    assert "Chat timeout" in asha.next("notice")
    asha.send(do="chat", text="hello")
    assert "chat timeout" in asha.next("refused")
    sanction(people[1], "suspension")
    people[2].post("/accounts/logout/")
    new = "another long walk"
    people[3].post("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    for socket, close_code in ((bilal, 4403), (chand, 4401), (dua, 4401)):
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("never")
        assert closed.value.rcvd.code == close_code

    # Limits are counted across the two processes.
    people[0].url = f"http://127.0.0.1:{other_port}"
    guesses = [people[n % 2 * 3].get("/r/BBBBBB/").status_code for n in range(21)]
    assert guesses[-2:] == [404, 429]
    assert full_site.tracebacks() == []
