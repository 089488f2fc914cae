"""The engine in static/js/engine is held to games/engine, which is the referee."""

import json
import re
from dataclasses import fields
from itertools import product

import pytest

from games import bots
from games.display.levels import LEVELS
from games.engine import OPTIONS, Action, Ending, Happened, Phase, Refusal, Rules, rules
from games.engine.cards import PACK
from games.engine.referee import verdicts
from tests.engine.test_rules_cases import LINES
from tests.offline_engine.comparing import (
    HERE,
    SIZES,
    cases_played_on,
    compare,
    games,
    near_stalemates,
)
from tests.support.environment import ROOT
from tests.support.games import EVERY_RULES
from tests.support.node import answers_of


def came_up(seen, group):
    return {name for each, name in seen if each == group}


@pytest.mark.long
def test_both_engines_agree_on_every_legal_move_event_and_result_of_5000_whole_deals():
    seen = compare(games(5000, "deal", detailed=False) + near_stalemates())
    # So whatever is added only to the Python engine fails too.
    assert came_up(seen, "move") == set(Action)
    assert came_up(seen, "event") == set(Happened)
    assert came_up(seen, "ending") == set(Ending)
    assert came_up(seen, "table") == set(product(EVERY_RULES, SIZES))


def test_both_engines_agree_on_every_state_view_refusal_and_easy_bots_move():
    asked = games(len(EVERY_RULES), "lopsided", detailed=True) + games(100, "ending", detailed=True)
    seen = compare(asked + cases_played_on())
    assert came_up(seen, "event") == set(Happened)
    assert came_up(seen, "refusal") == {refusal.name.lower() for refusal in Refusal}
    assert came_up(seen, "phase") == set(Phase)
    assert came_up(seen, "move") == set(Action)
    assert came_up(seen, "ending") == set(Ending)


def test_the_rules_cases_get_the_expected_verdicts():
    cases = [json.loads(line) for line in LINES]
    _, *found = answers_of(HERE / "verdicts.js", cases)
    assert cases
    for case, verdict in zip(cases, found, strict=True):
        expected = case["expect"]
        for side in (expected, verdict):
            if "hands" in side:
                side["hands"] = [sorted(hand) for hand in side["hands"]]
        assert {key: verdict.get(key) for key in expected} == expected, case["name"]


def test_both_engines_refuse_the_same_deals():
    whole = [PACK[seat::4] for seat in range(4)]
    few = [["QH"], ["2H"], ["3D"]]
    deals = [
        {"hands": few[:2]},
        {"hands": [[card] for card in PACK[:9]]},
        {"hands": [*few, ["QH"]]},
        {"hands": [*few, ["XX"]]},
        {"hands": [*few, []]},
        {"hands": few, "leader": 3},
        {"hands": few, "leader": -1},
        {"hands": few, "rules": {"power": "sometimes"}},
        {"hands": whole, "leader": 1},
        {"hands": [PACK[:20], PACK[20:40], PACK[40:]]},
    ]
    records = [{"format": 2, "leader": 0, "moves": []} | deal for deal in deals]
    _, *theirs = answers_of(HERE / "verdicts.js", records)
    ours = [next(verdicts(json.dumps(record).encode())) for record in records]
    assert [verdict["status"] for verdict in ours + theirs] == ["invalid"] * 2 * len(deals)


def test_both_engines_declare_the_same_options_limits_moves_and_easy_levels():
    (declared,) = answers_of(HERE / "verdicts.js", [])
    assert set(LEVELS) - set(declared["LEVELS"]) == {"strong", "expert"}
    options = {}
    for field in fields(Rules):
        option = OPTIONS[field.name]
        values = sorted(option.values, key=lambda value: value != field.default)
        options[field.name] = {
            "values": values,
            "formats": [option.values[v].format for v in values],
        }
        if option.idle_with:
            options[field.name]["idle_with"] = list(option.idle_with)
    limits = {name: value for name, value in vars(rules).items() if type(value) is int}
    del limits["NEWEST_FORMAT"]
    lists = {"OPTIONS": options, "ACTIONS": list(Action), "LEVELS": list(bots.POLICIES)}
    assert declared == limits | lists


def test_the_javascript_engine_has_no_name_that_python_lacks():
    """Even one for a case so rare that no seeded game reaches it."""
    known = {*Action, *Happened, *Ending, *Phase, *(refusal.name.lower() for refusal in Refusal)}
    known |= {*OPTIONS, *(value for option in OPTIONS.values() for value in option.values)}
    scripts = (ROOT / "static/js/engine").glob("*.js")
    names = {name for each in scripts for name in re.findall(r'"([a-z_]+)"', each.read_text())}
    assert names > {"tochoo", "not_held"}
    assert names - known == set()
