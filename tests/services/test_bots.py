"""Bots against running sites: the example client, the bot socket, search and the ladder."""

import subprocess
import sys
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from games.engine.record import record_from_json
from tests.support.bots import BotSocket
from tests.support.client import Visitor, unique
from tests.support.environment import ROOT
from tests.support.processes import wait_until
from tests.support.site import running_site

EXAMPLE = ROOT / "static/examples/bot.py"


def owner_and_bot(site):
    owner, name = Visitor(site), unique("Chidiya")
    owner.sign_up()
    return owner, name, site.call("make_bot", owner.name, name)


def start_example(site, token):
    site.environment |= {"GETAWAY_TOKEN": token, "no_proxy": "127.0.0.1"}
    example = site.launch(unique("example"), EXAMPLE, site.url)
    example.wait_for_output("hello")
    return example


def test_the_example_client_plays_a_real_game_and_stops_when_its_token_is_revoked(site):
    assert len(EXAMPLE.read_text().splitlines()) < 60
    owner, name, token = owner_and_bot(site)
    example, code = start_example(site, token), owner.open_room(bots=1, take_cards="ask")
    assert owner.post(f"/r/{code}/bots/invite/", name=name).status_code == 204
    socket = owner.socket(code).ready()
    owner.post(f"/r/{code}/start/")
    socket.play_to_the_end(lambda playable: playable[0])
    example.wait_for_output("result")
    game = site.call("latest_game", code)
    assert set(game["causes"]) <= {"choice", "chance"}
    assert record_from_json(game["record"]).last_state().outcome
    site.call("revoke_token", name)
    assert example.popen.wait(60) == 1
    assert "unauthorised" in example.output()


def closed_with(socket):
    with pytest.raises(ConnectionClosed):
        socket.next("nothing")
    return socket.connection.close_code


def test_the_socket_names_what_is_wrong(site):
    owner, name, token = owner_and_bot(site)
    assert closed_with(BotSocket(site, "wrong")) == closed_with(BotSocket(site, "")) == 4401
    assert closed_with(BotSocket(site, token, "?version=<b>")) == 4400
    first = BotSocket(site, token)
    assert first.next("hello") == {"type": "hello", "api": 1, "name": name, "version": "1"}
    code = owner.open_room(bots=1)
    owner.post(f"/r/{code}/bots/invite/", name=name)
    site.call("deal_position", code, ["QH 5C", "2H 6C", "3H 7C"], 2)
    turn = first.next("turn")

    second = BotSocket(site, token)
    assert second.next("turn")["legal"] == turn["legal"]
    assert closed_with(first) == 4401
    for text in ("[", '{"seq": 0}', "x" * 3000):
        second.connection.send(text)
        assert second.next("error")["code"] == "malformed"
    for stale in ({"seq": 10**30}, {"game": "\0"}):
        second.answer(turn | stale, do="play", card="3H")
        assert second.next("error")["code"] == "stale"
    second.answer(turn, do=["play"], card="QH")
    assert second.next("error")["code"] == "illegal"
    assert site.call("latest_game", code)["record"]["moves"][0]["do"] == "drop"


def test_a_bot_is_asked_under_house_rules_only_while_it_says_that_it_knows_them(site):
    owner, name, token = owner_and_bot(site)
    assert closed_with(BotSocket(site, token, "?format=two")) == 4400
    code = owner.open_room(bots=1, power="never")
    BotSocket(site, token).next("hello")
    assert "nobody draws" in owner.post(f"/r/{code}/bots/invite/", name=name).text
    newer = BotSocket(site, token, "?format=7")
    assert newer.next("hello")["format"] == 2
    assert owner.post(f"/r/{code}/bots/invite/", name=name).status_code == 204
    site.call("deal_position", code, ["QH 5C", "2H 6C", "3H 7C"], 2)
    assert newer.next("turn")["view"]["rules"]["power"] == "never"
    assert BotSocket(site, token).next("error")["code"] == "unknown_rules"
    assert BotSocket(site, token, "?format=2").next("turn")["seq"] == 0


def has_loaded_numba(process):
    return "llvmlite" in Path(f"/proc/{process.popen.pid}/maps").read_text()


@pytest.mark.usefixtures("compiled_search")
def test_search_ladder_and_review_run_outside_the_web_process_and_survive_a_dead_worker(
    tmp_path, postgres
):
    with running_site(tmp_path, postgres, GETAWAY_LADDER_PERCENT=40, TEST_BOT_PATIENCE=0) as site:
        owner, name, token = owner_and_bot(site)
        site.call("enter_ladder", name)
        site.start_worker("slow", "reviews,ladder")
        example = start_example(site, token)
        # A whole game would be long by chance, and test_ladder.py counts one.
        wait_until(lambda: site.call("seats_that_moved_on_the_ladder") == 4, "a ladder trick", 120)
        example.kill()
        code = owner.open_room(take_cards="off")
        for _ in range(2):
            owner.post(f"/r/{code}/bots/", bot="expert")
        socket = owner.socket(code).ready()
        # A review's cost grows with the cards played, and a random deal may have a hundred.
        site.call("deal_position", code, ["2H", "3H QH 6C", "4H KH 7C"])
        socket.play_to_the_end(lambda playable: playable[0])
        review = f"/g/{socket.shown['game']}/review/"
        owner.post(review)
        wait_until(lambda: "Risk of being" in owner.get(f"{review}standing/").text, "a review", 120)
        assert not has_loaded_numba(site.processes["web"])

        site.processes["bots"].kill()
        site.call("deal_position", code, ["QH 5C", "2H 6C", "3H 7C"], 2)
        wait_until(lambda: site.call("latest_game", code)["causes"], "steady to move instead")
        assert site.call("latest_game", code)["causes"][0] == "fallback"
        assert not site.tracebacks()


def test_nothing_that_a_web_process_imports_loads_numba(site):
    code = "import sys, config.asgi, config.urls; print({'numba', 'numpy'} & {*sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", code], env=site.environment, cwd=ROOT, capture_output=True, text=True
    )
    assert loaded.stdout == "set()\n"
