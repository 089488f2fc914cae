import pytest

from tests.chaos.lines import run_bad_lines
from tests.chaos.run import run_chaos


@pytest.mark.parametrize(("mode", "faults"), [("full", 9), ("embedded", 3)])
@pytest.mark.long
def test_every_kind_of_fault_loses_nothing(tmp_path, mode, faults):
    report = run_chaos(tmp_path, mode, faults, seed=1, tables=1)
    assert not report["problems"], "\n".join(report["problems"])
    assert sum(report["faults"].values()) == faults
    assert min(report["ranked games"], report["tournaments"], report["positions seen"]) > 0


@pytest.mark.long
def test_a_game_on_lines_that_fail_loses_no_tap(site):
    report = run_bad_lines(site, games=1, seed=1, tables=1, pages=1, longest_drop=1.5)
    assert not report["problems"], "\n".join(report["problems"])
    assert min(sum(report["drops"].values()), report["taps on real pages"]) >= 3
