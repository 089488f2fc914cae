"""The site's puzzles: a file that `manage.py make_puzzles` writes, with one on each line."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.puzzles.endings.puzzle import Puzzle, from_json

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


class Entry(NamedTuple):
    """Enough to choose a puzzle by. The rest is read when it is played."""

    difficulty: int
    text: str

    @property
    def puzzle(self) -> Puzzle:
        return from_json(self.text)


def entries_in(file: Path) -> dict[str, Entry]:
    texts = file.read_text(encoding="utf-8").splitlines()
    lines = ((json.loads(text), text) for text in texts if text)
    return {data["key"]: Entry(data["difficulty"], text) for data, text in lines}


@cache
def shipped() -> Mapping[str, Entry]:
    return entries_in(SHIPPED)
