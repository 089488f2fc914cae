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


@pytest.mark.long
def test_a_game_on_lines_that_fail_loses_no_tap(site):
    report = run_bad_lines(site, games=1, seed=1, tables=1, pages=1, longest_drop=1.5)
    assert not report["problems"], "\n".join(report["problems"])
    assert min(sum(report["drops"].values()), report["taps on real pages"]) >= 3
