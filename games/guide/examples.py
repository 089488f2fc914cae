"""The rules page's examples. Each is a game record, and the engine says what happens in it."""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from games.display.cards import card_name, hand_in_words
from games.display.customs import words_of
from games.display.fragments import remembered
from games.display.sentences import sentences
from games.engine import Event, Happened, State, start, view_for
from games.engine.record import record_from_json
from games.engine.state import Trick, winning_play
from games.tableview.hand import SUITS_AS_SHOWN
from games.tableview.happenings import OF_A_CARD, happening
from games.tableview.sight import Manner, Sight, Sitter

FILE = Path(__file__).with_name("examples.jsonl")
_ENDS_A_TRICK = (Happened.WON_TRICK, Happened.PICKED_UP)


class Seat(TypedDict):
    name: str
    hand: list[str]
    played: str
    is_highest: bool
    # Shown in place of a hand, once there is none.
    fate: str
    # All of the above, for a screen reader.
    in_words: str


class Step(TypedDict):
    """Read by static/js/guide/stepping.js."""

    text: str
    seats: list[Seat]


class Example(TypedDict):
    name: str
    steps: list[Step]


@remembered
def examples(manner: Manner) -> dict[str, Example]:
    records = map(json.loads, FILE.read_text(encoding="utf-8").splitlines())
    return {data["name"].replace("-", "_"): _example(data, manner) for data in records}


def _example(data: dict[str, Any], manner: Manner) -> Example:
    """A record cannot begin with two players, so those of an ending are `shown_from` a move."""
    record, first = record_from_json(data), data.get("shown_from", 0)
    sitters = tuple(Sitter(_name_of(seat)) for seat in range(len(record.setup.hands)))
    course = [(start(record.setup), ()), *record.steps()][first:]
    steps: list[Step] = [{"text": "", "seats": _seats(course[0][0], (), manner)}]
    for (before, _events), (after, events) in pairwise(course):
        sight = Sight(view_for(after, None), sitters, None, manner)
        for state, trick, told in _stages(before, after, events):
            text = sentences(happening(sight, event) for event in told)
            steps.append({"text": text, "seats": _seats(state, trick, manner)})
    return {"name": data["name"], "steps": steps}


def _stages(
    before: State, after: State, events: tuple[Event, ...]
) -> Iterator[tuple[State, Trick, tuple[Event, ...]]]:
    """A trick's last card is seen on the table before the trick is settled."""
    if events[0].kind in OF_A_CARD and any(event.kind in _ENDS_A_TRICK for event in events):
        assert after.last_trick is not None
        yield before, after.last_trick.plays, events[:1]
        yield after, (), events[1:]
    else:
        yield after, after.trick, events


def _seats(state: State, trick: Trick, manner: Manner) -> list[Seat]:
    highest = winning_play(trick, first_trick=state.first_trick).seat if trick else None
    seats: list[Seat] = []
    for seat, held in enumerate(state.hands):
        played = next((play.card for play in trick if play.seat == seat), None)
        hand = [card for card in held if card != played]
        fate = _fate(state, seat, manner)
        words = [
            f"{fate}." if fate else "",
            hand_in_words(hand) if hand or fate else _("No cards."),
        ]
        if played:
            words.append(_("On the table: %(plays)s.") % {"plays": card_name(played)})
        seats.append(
            {
                "name": _name_of(seat),
                "hand": sorted(hand, key=lambda card: SUITS_AS_SHOWN.index(card[1])),
                "played": played or "",
                "is_highest": seat == highest,
                "fate": fate,
                "in_words": " ".join(filter(None, words)),
            }
        )
    return seats


def _name_of(seat: int) -> str:
    return _("Player %(number)d") % {"number": seat + 1}


def _fate(state: State, seat: int, manner: Manner) -> str:
    if state.outcome and state.outcome.bhaabi == seat:
        return words_of(manner).bhaabi
    return _("got away") if seat in state.away else _("dropped out") * (seat in state.dropped)
