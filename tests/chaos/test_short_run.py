import asyncio

import pytest

from tests.chaos.lines import run_bad_lines
from tests.chaos.plans import (
    CLIENTS,
    CUT_OFF,
    FLOOD,
    HANG,
    KILL,
    LOCK,
    LONG_SECONDS,
    PAGES,
    ROOM,
    SLOW,
    Fault,
    plan,
)
from tests.chaos.run import run_chaos
from tests.support.client import Visitor
from tests.support.crowd import Crowd, until

ROUNDS = {
    "full": [
        [Fault(KILL, name, 0) for name in ("web", "timers", "Redis")],
        [Fault(HANG, "second web", LONG_SECONDS)],
        [Fault(HANG, name, 1) for name in ("PostgreSQL", "Redis", "bots", "beat")],
        [Fault(SLOW, "PostgreSQL", 1), Fault(LOCK, ROOM, 1.5), Fault(FLOOD, PAGES, 0.5)],
        [Fault(KILL, "PostgreSQL", 0), Fault(CUT_OFF, CLIENTS, 0)],
    ],
    "embedded": [
        [Fault(KILL, "web", 0)],
        [Fault(HANG, "web", 1), Fault(LOCK, "SQLite", 1), Fault(CUT_OFF, CLIENTS, 0)],
    ],
}


@pytest.mark.parametrize("mode", ROUNDS)
@pytest.mark.long
def test_every_kind_of_fault_loses_nothing(tmp_path, mode):
    report = run_chaos(tmp_path, mode, ROUNDS[mode], seed=1)
    assert not report["problems"], "\n".join(report["problems"])
    assert report["faults"].keys() == {fault.kind for faults in ROUNDS[mode] for fault in faults}
    assert min(report["ranked games"], report["tournaments"], report["positions seen"]) > 0


@pytest.mark.parametrize(("mode", "kinds"), [("full", 26), ("embedded", 7)])
def test_a_plan_has_every_kind_and_never_strikes_a_process_twice_at_once(mode, kinds):
    rounds = plan(mode, 83, seed=1)
    assert sum(map(len, rounds)) == 83
    assert len({fault.kind for faults in rounds for fault in faults}) == kinds
    for faults in rounds:
        names = [name for fault in faults for name in fault.names]
        assert len(names) == len(set(names))


def test_a_scripted_player_answers_when_asked_for_their_cards(site):
    """A strong bot asks now and then, and silence would be audited as the site's fault."""
    asker, asked = Visitor(site, "Asha"), Visitor(site, "Bilal")
    asked.join(code := asker.open_room(take_cards="ask"))
    asker.post(f"/r/{code}/bots/")
    socket, crowd = asker.socket(code).ready(), Crowd()
    site.call("deal_position", code, ("QH 5C", "2H 6C", "KH 7C"))
    shown = socket.until(lambda: socket.playable).shown
    socket.send(do="ask", game=shown["game"], seq=shown["seq"])

    async def story():
        player = crowd.add("Bilal", asked.http.cookies["sessionid"], code, [site.port])
        await until(lambda: player.is_asked, "the question")
        await asyncio.wait_for(crowd.play(10, lambda: player.seq == 2), 60)
        await crowd.leave()
        return player

    player = asyncio.run(story())
    assert (player.is_asked, sorted(player.hand), crowd.refusals) == (False, ["2H", "6C"], [])


@pytest.mark.long
def test_a_game_on_lines_that_fail_loses_no_tap(site):
    report = run_bad_lines(site, games=1, seed=1, tables=1, pages=1, longest_drop=1.5)
    assert not report["problems"], "\n".join(report["problems"])
    assert min(sum(report["drops"].values()), report["taps on real pages"]) >= 3
