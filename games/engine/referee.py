"""Verdicts on a file of one record, or of one record a line."""

import json
from collections.abc import Iterator
from typing import Any

from games.engine.record import InvalidRecordError, Record, record_from_json
from games.engine.refusals import IllegalMoveError
from games.engine.setup import start
from games.engine.transitions import apply

Verdict = dict[str, Any]


def verdicts(content: bytes) -> Iterator[Verdict]:
    for text in split_records(content):
        try:
            yield verdict_on(record_from_json(parse_json(text)))
        except InvalidRecordError as error:
            yield {"status": "invalid", "reason": str(error)}


def split_records(content: bytes) -> list[str]:
    """One text for each record, whether the file is JSON Lines or one indented record."""
    # Bytes that do not decode can only be in names, which no verdict depends on.
    text = content.decode(json.detect_encoding(content), errors="replace")
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    if _is_json(text) or not any(_is_whole_record(line) for line in lines):
        return [text]
    return lines


def parse_json(text: str) -> Any:
    if not text.strip():
        raise InvalidRecordError("the file is empty")
    try:
        return json.loads(text)
    except ValueError as error:
        raise InvalidRecordError(f"not JSON: {error}") from error
    except RecursionError as error:
        raise InvalidRecordError("not a record: it is nested too deeply") from error


def verdict_on(record: Record) -> Verdict:
    state = start(record.setup)
    for number, move in enumerate(record.moves, start=1):
        try:
            state, _ = apply(state, move)
        except IllegalMoveError as error:
            return {"status": "illegal", "move": number, "reason": str(error)}
    if outcome := state.outcome:
        return {"status": "finished", "bhaabi": outcome.bhaabi, "order": list(outcome.order)}
    return {
        "status": "playing",
        "turn": state.turn,
        "away": list(state.away),
        "hands": [list(hand) for hand in state.hands],
    }


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _is_whole_record(line: str) -> bool:
    # A line of an indented record can be JSON too, but it is indented or lacks these keys.
    starts_object = line.startswith("{") and '"do"' not in line
    return (starts_object or '"hands"' in line) and _is_json(line)
