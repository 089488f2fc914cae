"""Wordings whose values are filled in later, by `static/js/offline/table/blanks.js`."""

from collections.abc import Callable

# One wording, or three: for a count of 0, of 1 and of more. Our languages tell no others apart.
Wording = str | list[str]

# Numbers stand in for the values, because `%(count)d` and an address take nothing else.
_FIRST_MARK = 987_001


class Blanks(dict[str, int]):
    """Gives a mark for each name that it is asked for."""

    def __missing__(self, name: str) -> int:
        self[name] = _FIRST_MARK + len(self)
        return self[name]

    def left_in(self, text: str) -> str:
        for name, mark in self.items():
            if mark >= _FIRST_MARK:
                text = text.replace(str(mark), f"%({name})s")
        return text


def with_blanks(worded: Callable[[Blanks], object], counter: str = "count") -> Wording:
    """What `worded` makes of any values. Django's own code words it, and so chooses the plural."""

    def given(**known: int) -> str:
        blanks = Blanks(known)
        return blanks.left_in(str(worded(blanks)))

    many = given()
    few = [given(**{counter: count}) for count in (0, 1)]
    is_the_same = few == [many.replace(f"%({counter})s", str(count)) for count in (0, 1)]
    return many if is_the_same else [*few, many]
