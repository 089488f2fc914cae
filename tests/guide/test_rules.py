"""The rules page, whose every example is a record that the referee judges."""

import json
import re

import pytest

from games.engine import OPTIONS
from games.engine.record import record_from_json
from games.engine.referee import verdicts
from games.guide.examples import FILE, examples
from games.tableview.sight import Manner
from tests.support.tables import person, signed_in

RECORDS = {data["name"]: data for data in map(json.loads, FILE.read_text().splitlines())}
# What the page says of each: who is to lead, who is away and the sizes of the hands, or who lost.
AS_THE_PAGE_SAYS = {
    "opening": (0, [], [12, 12, 12, 12]),
    "clean": (1, [], [2, 2, 2]),
    "tochoo": (1, [], [2, 5, 2, 3]),
    "away": (1, [0], [0, 1, 2]),
    "last-card": (0, [], [3, 1, 1]),
    "power": (1, [0], [0, 1, 2]),
    "draw": 1,
    "three-draws": 0,
    "together": 1,
    "ask": (2, [1], [3, 0, 2]),
    "take": (0, [2], [2, 4, 0, 2]),
    "surrender": 0,
    "drop": (0, [], [2, 0, 2, 2]),
    "hidden-ace": (1, [], [12, 12, 12, 12]),
    "always": (2, [0], [0, 1, 1]),
    "never": 1,
    "shoot-out": 0,
    "highest": (0, [], [12, 12, 12, 12]),
}


def test_the_referee_finds_each_example_legal_and_ending_as_the_page_says():
    found = {
        name: verdict["bhaabi"]
        if verdict["status"] == "finished"
        else (verdict["turn"], verdict["away"], [len(hand) for hand in verdict["hands"]])
        for name, verdict in zip(RECORDS, verdicts(FILE.read_bytes()), strict=True)
    }
    assert found == AS_THE_PAGE_SAYS


def test_every_value_of_every_option_has_an_example():
    played = [record_from_json(data).setup.rules for data in RECORDS.values()]
    for name, option in OPTIONS.items():
        assert {getattr(rules, name) for rules in played} == set(option.values), name


def test_a_tricks_last_card_is_seen_before_it_is_settled():
    steps = examples(Manner())["tochoo"]["steps"]
    assert [step["text"] for step in steps[3:]] == [
        "Player 3 plays the King of Spades: a tochoo!",
        "Player 2 picks up 3 cards.",
    ]
    on_the_table = [(seat["played"], seat["is_highest"]) for seat in steps[3]["seats"]]
    assert on_the_table == [("4D", False), ("QD", True), ("KS", False), ("", False)]
    assert steps[3]["seats"][2]["hand"] == ["7H", "2C"]


def test_the_page_has_every_example_and_option(db, client):
    page = client.get("/game-rules/").text
    assert sorted(re.findall(r'id="example-([\w-]+)"', page)) == sorted(RECORDS)
    for option in OPTIONS.values():
        assert f"<h3>{option.label}</h3>" in page
    assert "Hide Ace of Spades" in client.get("/how-to-play/").text
    assert client.get("/game-rules/sheet/").text.split("ticks-by-hand")[1].count("<li>") == 7


@pytest.mark.parametrize("path", ["/", "/how-to-play/", "/game-rules/", "/strategy/"])
def test_the_commonest_spelling_is_in_the_title_unless_the_reader_avoids_it(db, client, path):
    asha = person("Asha")
    asha.loser_word = "loser"
    asha.save()
    usual, avoiding = (reader.get(path).text for reader in (client, signed_in(asha)))
    assert "Bhabhi" in re.search("<title>.*</title>", usual)[0]
    assert "Bhabhi" not in avoiding.partition("</head>")[0]
    assert path == "/" or not re.search("Bhabhi|Bhaabi", avoiding)
