import pytest

from tests.chaos.run import run_chaos


@pytest.mark.parametrize(("mode", "faults"), [("full", 9), ("embedded", 3)])
@pytest.mark.long
def test_every_kind_of_fault_loses_nothing(tmp_path, mode, faults):
    report = run_chaos(tmp_path, mode, faults, seed=1, tables=1)
    assert not report["problems"], "\n".join(report["problems"])
    assert sum(report["faults"].values()) == faults
    assert min(report["ranked games"], report["tournaments"], report["positions seen"]) > 0
