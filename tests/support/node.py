"""Runs a script of the tests under Node."""

import json
import subprocess
import tempfile

from tests.support.processes import find_program


def node_program():
    return find_program("node", "nodejs", package="nodejs")


def answers_of(script, question):
    """The script reads one JSON value, and writes one to a line. They are given as they come."""
    with tempfile.TemporaryFile("w+") as asked:
        json.dump(question, asked)
        asked.seek(0)
        with subprocess.Popen(
            [node_program(), script], stdin=asked, stdout=subprocess.PIPE
        ) as node:
            try:
                yield from map(json.loads, node.stdout)
            except GeneratorExit:
                node.kill()
                raise
    assert node.returncode == 0, f"{script} failed: see its standard error"
