"""Finds whether a long text is one JSON value, holding no more of it than that takes."""

import json
import re
from collections.abc import Callable
from typing import Any, TextIO

WINDOW = 2**21
# Stands for the items of a list that have been read and let go.
_LEAD = "[0,"
# An error this near the end of what has been read may only be a word or a number cut in two.
_MARGIN = 16
_OPENING, _SPACE, _COMMA = (re.compile(rf"[ \t\n]*{mark}") for mark in (r"\[", "", ","))


class Skimmed:
    """`text` is JSON if the file is. If not, it has the file's first error, which `place_of` finds.

    Reading stops at that error, and a list is read an item at a time. Only an object is kept whole.
    """

    def __init__(self, file: TextIO, see_pairs: Callable[[list[tuple[str, Any]]], Any]) -> None:
        """`see_pairs` is shown each object that is let go."""
        self.text = ""
        self._decoder = json.JSONDecoder(object_pairs_hook=see_pairs)
        self._characters, self._lines, self._last_break = 0, 0, -1
        while more := file.read(max(WINDOW, len(self.text))):
            self.text += more
            if len(more) < WINDOW:
                break
            self._let_items_go()
            if self._is_surely_broken():
                break

    def place_of(self, error: json.JSONDecodeError) -> str:
        """As `json` would have worded it for the whole file."""
        at = error.pos + self._characters
        column = error.colno if error.lineno > 1 else at - self._last_break
        return f"{error.msg}: line {error.lineno + self._lines} column {column} (char {at})"

    def _let_items_go(self) -> None:
        text, mark, end = self.text, _OPENING.match(self.text), 0
        while mark and (space := _SPACE.match(text, mark.end())):
            try:
                mark = _COMMA.match(text, self._decoder.raw_decode(text, space.end())[1])
            except (ValueError, RecursionError):
                break
            end = mark.end() if mark else end
        if end:
            if breaks := text.count("\n", 0, end):
                self._lines += breaks
                self._last_break = self._characters + text.rindex("\n", 0, end)
            self._characters += end - len(_LEAD)
            self.text = _LEAD + text[end:]

    def _is_surely_broken(self) -> bool:
        try:
            json.loads(self.text)
        except json.JSONDecodeError as error:
            is_near_the_end = error.pos > len(self.text) - _MARGIN
            return not (is_near_the_end or error.msg.startswith("Unterminated string"))
        except (ValueError, RecursionError):
            return True
        return False
