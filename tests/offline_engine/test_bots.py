"""Runs the tests of static/js/bots that are written in JavaScript."""

import subprocess

import pytest

from tests.offline_engine.comparing import HERE
from tests.support.node import node_program


@pytest.mark.parametrize("name", sorted(script.name for script in HERE.glob("*.test.js")))
def test_under_node(name):
    run = subprocess.run([node_program(), HERE / name], capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
