"""The tables that are waiting for a person, told on whichever page they are."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple

from games.news.subjects import States, Subject, Watches, people_among


class Call(NamedTuple):
    url: str
    text: str
    label: str
    # A browser goes there by itself, once.
    takes: bool = True
    # A page that says this in its own way.
    told_on: str = ""


# Given people's ids, it yields (id, call). A call of None means that one may come at any moment.
Caller = Callable[[Collection[int]], Iterable[tuple[int, Call | None]]]
_CALLERS: list[Caller] = []


def add_caller(caller: Caller) -> None:
    _CALLERS.append(caller)


def _read(watches: Watches) -> States:
    people = people_among(watches)
    accounts = {user.pk for user in people.values() if not user.is_guest}
    found: dict[int, list[Call | None]] = defaultdict(list)
    for caller in _CALLERS if accounts else ():
        for user_id, call in caller(accounts):
            found[user_id].append(call)
    return {watch: _state(found[user.pk]) for watch, user in people.items()}


def _state(calls: list[Call | None]) -> dict[str, Any]:
    return {"expected": None in calls, "calls": [call._asdict() for call in calls if call]}


CALLS = Subject("calls", _read)
