"""Calls to the table, as one of the room's people sees them, at the table or on the room's page."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.cards import listed
from games.display.fragments import fragment
from games.display.names import isolated
from games.models import Member


class Answerer(NamedTuple):
    regular_id: int
    name: str


class Call(NamedTuple):
    id: int
    starts_at: datetime
    is_for_now: bool
    has_begun: bool
    caller: Answerer | None
    coming: tuple[Answerer, ...]
    not_coming: tuple[Answerer, ...]


class _Shown(NamedTuple):
    call: Call
    coming: str
    not_coming: str
    i_am_coming: bool
    i_am_not: bool
    may_change: bool


def may_change(reader: Member, caller_regular_id: int | None) -> bool:
    """A host is whoever came in first, so that role gives no say over someone else's call."""
    return reader.is_cohost or reader.regular_id == caller_regular_id


def calls_fragment(code: str, calls: Sequence[Call], reader: Member) -> SafeString:
    """`code` is empty in a room that is not kept."""
    if not code:
        return fragment("kept/calls/open")
    shown = tuple(_shown(call, reader) for call in calls)
    later = next((each for each in shown if not each.call.has_begun), None)
    return fragment(
        "kept/calls/open",
        code=code,
        calls=shown,
        may_call_now=not any(call.has_begun for call in calls),
        may_set_a_time=later is None or later.may_change,
        later_id=later.call.id if later else "",
    )


def call_bar_fragment(code: str, calls: Sequence[Call]) -> SafeString:
    """The one line for which a table that waits for its players has room."""
    begun = next((call for call in calls if call.has_begun), None)
    return fragment("kept/calls/bar", code=code, coming=len(begun.coming) if begun else None)


def _shown(call: Call, reader: Member) -> _Shown:
    return _Shown(
        call,
        coming=_names(call.coming),
        not_coming=_names(call.not_coming),
        i_am_coming=any(each.regular_id == reader.regular_id for each in call.coming),
        i_am_not=any(each.regular_id == reader.regular_id for each in call.not_coming),
        may_change=may_change(reader, call.caller.regular_id if call.caller else 0),
    )


def _names(people: Sequence[Answerer]) -> str:
    return listed([isolated(person.name) for person in people]) if people else ""
