"""Verdicts on a file of one record, or of one record a line."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO, TextIOWrapper
from typing import IO, Any, TextIO

from games.engine.flaws import Fault, Flaw
from games.engine.record import InvalidRecordError, Record, record_from_json
from games.engine.refusals import IllegalMoveError
from games.engine.rules import OPTIONS
from games.engine.setup import start
from games.engine.skimming import Skimmed
from games.engine.transitions import apply

Verdict = dict[str, Any]

# A record of the most moves is under 1 MB.
_LONGEST_LINE = 2**23
_KEYS = {
    *("format", "rules", "hands", "leader", "moves"),
    *OPTIONS,
    *("seat", "do", "card", "cards"),
}


def verdicts(content: bytes) -> Iterator[Verdict]:
    return verdicts_in(BytesIO(content))


def verdicts_in(file: IO[bytes]) -> Iterator[Verdict]:
    """On the texts that `split_records` would give, of which only one is in memory at a time."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    repeats: list[InvalidRecordError] = []
    with TextIOWrapper(file, encoding, errors="replace") as text:
        whole = Skimmed(text, partial(_noting_a_repeat, repeats))
        text.seek(0)
        if _is_json(whole.text) or not any(map(_is_whole_record, _short_lines(text))):
            yield _invalid(repeats[0]) if repeats else _verdict_on_text(whole.text, whole.place_of)
            return
        text.seek(0)
        yield from (_verdict_on_text(line.removesuffix("\n")) for line in text if line.strip())


def _verdict_on_text(text: str, place_of: Callable[[json.JSONDecodeError], str] = str) -> Verdict:
    try:
        return verdict_on(record_from_json(parse_json(text)))
    except InvalidRecordError as error:
        if isinstance(error.__cause__, json.JSONDecodeError):
            return _invalid(f"not JSON: {place_of(error.__cause__)}")
        return _invalid(error)


def _invalid(reason: object) -> Verdict:
    return {"status": "invalid", "reason": str(reason)}


def _noting_a_repeat(repeats: list[InvalidRecordError], pairs: list[tuple[str, Any]]) -> Any:
    try:
        return _without_repeats(pairs)
    except InvalidRecordError as error:
        if not repeats:
            repeats.append(error)
        return dict(pairs)


def _short_lines(text: TextIO) -> Iterator[str]:
    """Those that are short enough to show that a file has a record on each line."""
    is_a_start = True
    while piece := text.readline(_LONGEST_LINE):
        is_an_end = len(piece) < _LONGEST_LINE or piece.endswith("\n")
        if is_a_start and is_an_end:
            yield piece
        is_a_start = is_an_end


def decoded(content: bytes) -> str:
    # Bytes that do not decode can only be in names, which no verdict depends on.
    text = content.decode(json.detect_encoding(content), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_records(content: bytes) -> list[str]:
    """One text for each record, whether the file is JSON Lines or one indented record."""
    text = decoded(content)
    lines = [line for line in text.split("\n") if line.strip()]
    if _is_json(text) or not any(_is_whole_record(line) for line in lines):
        return [text]
    return lines


def parse_json(text: str) -> Any:
    if not text.strip():
        raise InvalidRecordError("the file is empty", Flaw(Fault.EMPTY))
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InvalidRecordError:
        raise
    except ValueError as error:
        raise InvalidRecordError(f"not JSON: {error}", _flaw_in_text(text, error)) from error
    except RecursionError as error:
        reason = "not a record: it is nested too deeply"
        raise InvalidRecordError(reason, Flaw(Fault.NOT_A_RECORD)) from error


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` keeps the last of two values, which would lose moves without a word."""
    data = dict(pairs)
    if len(data) < len(pairs):
        for key, value in pairs:
            if key in _KEYS and value != data[key]:
                reason = f"{key} is given twice, with different values"
                raise InvalidRecordError(reason, Flaw(Fault.REPEATED_KEY, key=key))
    return data


def _flaw_in_text(text: str, error: ValueError) -> Flaw:
    resembles_one = "{" in text and ("format" in text or "hands" in text)
    if not resembles_one or text.startswith("<") or not isinstance(error, json.JSONDecodeError):
        return Flaw(Fault.NOT_A_RECORD)
    rest = text[error.pos :].strip()
    if rest.startswith(tuple("“”„‘’'")):
        fault = Fault.WRONG_QUOTES
    elif text.count("{") > text.count("}") and not set(rest) & set(",]}"):
        fault = Fault.CUT_SHORT
    else:
        fault = Fault.BROKEN_TEXT
    return Flaw(fault, line=error.lineno, column=error.colno)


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
