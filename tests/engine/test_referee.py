import io
import json
import tracemalloc
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import referee as judging
from games.engine import skimming
from games.engine.cards import PACK
from games.engine.referee import verdicts

RECORD = {
    "format": 1,
    "hands": [["AS", "TH"], ["2S", "9C"], ["KS", "4D"]],
    "leader": 0,
    "moves": [{"seat": 0, "do": "play", "card": "TH"}],
    "players": ["عائشہ", "b", "c"],
}
VERDICT = {
    "status": "playing",
    "turn": 1,
    "away": [],
    "hands": [["AS"], ["2S", "9C"], ["KS", "4D"]],
}
LINE = json.dumps(RECORD, ensure_ascii=False)
INDENTED = json.dumps(RECORD, indent=2)
WHOLE_DEAL = [list(PACK[seat::4]) for seat in range(4)]


def referee(tmp_path, content):
    (tmp_path / "game.json").write_bytes(content)
    output = io.StringIO()
    call_command("referee", tmp_path / "game.json", stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.mark.parametrize(
    "content",
    [
        LINE.encode(),
        INDENTED.encode(),
        INDENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.replace('"play"', '" Play"').replace(": 0", ": 0.0").encode(),
        LINE.replace("TH", "10h").replace("AS", "as").encode(),
        LINE.replace("عائشہ", "Zoë").encode("cp1252"),
    ],
)
def test_one_record_however_it_was_saved(tmp_path, content):
    assert referee(tmp_path, content) == [VERDICT]


def test_each_line_gets_its_own_verdict_and_a_broken_one_stops_nothing(tmp_path):
    content = f"{{broken\r\n{LINE}\r\n\r\n[]\r\n{LINE}".encode()
    statuses = [verdict["status"] for verdict in referee(tmp_path, content)]
    assert statuses == ["invalid", "playing", "invalid", "playing"]


def test_a_broken_indented_record_is_one_verdict_that_names_the_line(tmp_path):
    (verdict,) = referee(tmp_path, INDENTED.replace('"leader": 0,', '"leader": 0').encode())
    assert "line 18" in verdict["reason"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 3}, "format 3 is not known"),
        ({"format": 0}, "format 0 is not known"),
        ({"format": None}, "format is missing"),
        ({"rules": {"power": "often"}}, "power must be one of last_two, always, never"),
        ({"rules": {"power": "never"}}, "power: never needs format 2, not 1"),
        ({"rules": {"shoot_out": True}}, "shoot_out: true needs format 2, not 1"),
        ({"rules": {"hide_ace": "no"}}, "hide_ace must be true or false"),
        ({"hands": [["AS"], ["2S"]]}, "3 to 8 hands, not 2"),
        ({"hands": [["AS"], ["AS"], ["2S"]]}, "AS is dealt more than once"),
        ({"hands": [["AS"], [], ["2S"]]}, "seat 1 has no cards"),
        ({"hands": [["AS"], ["1X"], ["2S"]]}, "the hand of seat 1: '1X' is not a card"),
        ({"hands": WHOLE_DEAL, "leader": 1}, "seat 0 holds the Ace of Spades"),
        ({"hands": [PACK[:30], PACK[30:40], PACK[40:]]}, "cannot be dealt"),
        ({"leader": 3}, "the leader must be a seat from 0 to 2"),
        ({"leader": True}, "leader must be a whole number"),
        ({"moves": [{"seat": 0, "do": "pass"}]}, "move 1: do must be one of"),
        ({"moves": [{"seat": 0, "do": "play"}]}, "move 1: the card is missing"),
        ({"moves": [{"seat": 0, "do": "ask"}] * 20_001}, "at most 20000 moves"),
    ],
)
def test_an_invalid_record_is_refused_with_the_cause(change, reason):
    (verdict,) = verdicts(json.dumps(RECORD | change).encode())
    assert verdict["status"] == "invalid"
    assert reason in verdict["reason"]


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"[" * 100_000, b"9" * 9000, b"null"])
def test_rubbish_is_invalid(content):
    assert [verdict["status"] for verdict in verdicts(content)] == ["invalid"]


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["AS", "play", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["seat", "do", "card"]), inner),
    max_leaves=8,
)


@given(st.sampled_from(["format", "rules", "hands", "leader", "moves"]), any_json)
@settings(max_examples=200)
def test_any_value_in_any_field_gets_a_verdict(key, value):
    (verdict,) = verdicts(json.dumps(RECORD | {key: value}).encode())
    assert verdict["status"] in ("playing", "illegal", "invalid")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nothing\.json"):
        call_command("referee", tmp_path / "nothing.json")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (LINE.replace('"moves"', '"mov es"'), "moves is missing: they are under 'mov es'"),
        (LINE[:-1] + ', "moves": []}', "moves is given twice"),
        (LINE.replace('"TH"}', '"TH", "seat": 1, "card": "9C"}'), "seat is given twice"),
    ],
)
def test_damaged_moves_are_not_taken_for_fewer(text, reason):
    (verdict,) = verdicts(text.encode())
    assert (verdict["status"], reason in verdict["reason"]) == ("invalid", True)


def test_a_position_needs_no_moves_and_an_unknown_key_may_repeat():
    position = json.dumps({key: value for key, value in RECORD.items() if key != "moves"})
    (verdict,) = verdicts(f'{position[:-1]}, "note": 1, "note": 2}}'.encode())
    assert (verdict["status"], verdict["turn"]) == ("playing", 0)


def test_a_file_that_is_read_in_pieces_gets_the_verdicts_that_it_would_get_whole(monkeypatch):
    random, twice = Random(0), LINE[:-1] + ', "moves": []}'
    records = [json.loads(LINE)] * 6
    sound = [
        *(json.dumps(records, indent=indent) for indent in (None, 1)),
        json.dumps({"games": records}),
        "[\n" + ",\n".join([LINE] * 6) + "\n]\n",
        f"[{LINE}, {twice}, {LINE}, {LINE}]",
        "\r\n".join([LINE] * 6),
        INDENTED,
    ]
    for _ in range(600):
        text = random.choice(sound)
        at, damage = random.randrange(len(text)), random.choice(["", *',]}"x\n', "é"])
        text = random.choice([text, text[:at], text[:at] + damage + text[at + 1 :], text + damage])
        content = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))
        monkeypatch.setattr(skimming, "WINDOW", random.choice([20, 100, 500]))
        whole = [judging._verdict_on_text(each) for each in judging.split_records(content)]
        assert list(verdicts(content)) == whole, text


@pytest.mark.parametrize("shape", ["{line}\n", "{line},", "not JSON\n"])
def test_a_long_file_is_never_in_memory_at_once(tmp_path, monkeypatch, shape):
    monkeypatch.setattr(skimming, "WINDOW", 10_000)
    monkeypatch.setattr(judging, "_LONGEST_LINE", 10_000)
    piece = shape.format(line=json.dumps(RECORD | {"note": "x" * 4000})).ljust(4000)
    (path := tmp_path / "games").write_text("[" * piece.endswith(",") + piece * 250)
    tracemalloc.start()
    with path.open("rb") as file:
        count = sum(1 for _verdict in judging.verdicts_in(file))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (count, peak < path.stat().st_size / 4) == (250 if shape == "{line}\n" else 1, True)
