import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.bots.matches import interval
from games.engine.referee import verdicts


def arena(line):
    out, progress = StringIO(), StringIO()
    call_command("arena", *line.split(), stdout=out, stderr=progress)
    return out.getvalue(), progress.getvalue()


def test_json_follows_the_order_given_and_the_records_replay_to_it(tmp_path):
    names = ["steady", "tests.bots.examples:lowest", "random", "random"]
    line = f"--bots {','.join(names)} --games 42 --seed 3 --json --records {tmp_path / 'games'}"
    out, progress = arena(line)
    figures, content = json.loads(out), (tmp_path / "games").read_bytes()
    assert (figures["games"], [bot["name"] for bot in figures["bots"]]) == (42, names)
    assert "42 of 42 games" in progress
    records = [json.loads(line) for line in content.splitlines()]
    losers = [(v["bhaabi"] + number) % 4 for number, v in enumerate(verdicts(content))]
    assert [bot["losses"] for bot in figures["bots"]] == [losers.count(i) for i in range(4)]
    assert len({json.dumps(record["hands"]) for record in records[:4]}) == 1
    assert {record["bots"].index("steady") for record in records[:4]} == {0, 1, 2, 3}
    arena(f"{line} --processes 1")
    assert (tmp_path / "games").read_bytes() == content


def test_the_table_has_rates_and_intervals():
    out, _ = arena("--bots steady,random,random --games 30 --processes 1 --preset classic")
    assert "95% interval" in out
    assert out.endswith("30 games; 33.3% is even.\n")


@pytest.mark.parametrize(
    ("flags", "rule"),
    [
        ("--power never", {"power": "never"}),
        ("--shoot-out --preset classic", {"shoot_out": True}),
        ("--first-discard highest", {"first_discard": "highest"}),
    ],
)
def test_a_bot_function_plays_under_a_house_rule(tmp_path, flags, rule):
    bots, path = "steady,random,tests.bots.examples:lowest", tmp_path / "games"
    arena(f"--bots {bots} --games 1 {flags} --records {path}")
    record = json.loads(path.read_text())
    assert (record["format"], record["rules"] | rule) == (2, record["rules"])


def test_wilsons_interval():
    assert interval(0, 100) == pytest.approx((0, 0.037), abs=0.001)
    assert interval(1000, 4000) == pytest.approx((0.2368, 0.2637), abs=0.0001)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--bots steady,random", "3 to 8 bots, not 2"),
        ("--bots steady,random,wizard", "no bot is called 'wizard'"),
        ("--bots steady,random,no.such:bot", "no.such:bot cannot be loaded"),
        ("--bots steady,random,math:pi", "is not a function"),
        ("--bots steady,random,random --games 0", "--games must be from 1"),
        ("--bots steady,random,random --processes 0", "--processes must be from 1"),
        ("--bots steady,random,random --records /no/such/folder/x", "Cannot write"),
        ("--bots steady,random,tests.bots.examples:cheat", "cheat chose '1X'"),
        ("--bots steady,random,tests.bots.examples:broken --processes 1", "raised KeyError"),
    ],
)
def test_bad_input_is_named(line, cause):
    with pytest.raises(CommandError, match=cause):
        arena(line)
