import json
from pathlib import Path

import pytest

from games.engine.referee import verdicts

FILES = sorted(Path(__file__).parent.glob("*rules-cases.jsonl"))
LINES = [line for file in FILES for line in file.read_bytes().splitlines()]


@pytest.mark.parametrize("line", LINES, ids=lambda line: json.loads(line)["name"])
def test_the_verdict_is_the_expected_one(line):
    expected = json.loads(line)["expect"]
    (verdict,) = verdicts(line)
    for side in (expected, verdict):
        if "hands" in side:
            side["hands"] = [sorted(hand) for hand in side["hands"]]
    assert {key: verdict.get(key) for key in expected} == expected
