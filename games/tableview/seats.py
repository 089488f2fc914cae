"""Who sits where, and how each stands."""

from collections.abc import Sequence
from typing import TypedDict

from games.tableview.messages import Message, message
from games.tableview.places import place_of
from games.tableview.sight import Named, Sight, Sitter


class Occupant(Named):
    # "left", "stand_in", "on_the_way", "offline" or "".
    absence: str


class Seat(TypedDict):
    place: str
    # None for an open seat.
    sitter: Occupant | None
    is_dealer: bool
    # "lost", "away" or "dropped", and "" while they are still in.
    fate: str
    fate_label: Message | None
    # None where counts are off, and for a seat that has a fate.
    count: int | None


def seat_of(sight: Sight, seat: int) -> Seat:
    view, sitter, fate = sight.view, sight.sitters[seat], fate_of(sight, seat)
    return {
        "place": sight.place(seat),
        "sitter": _occupant(sitter, is_you=seat == sight.me, is_in=not fate),
        "is_dealer": seat == sight.dealer,
        "fate": fate,
        "fate_label": label_of_fate(sight, fate) if fate else None,
        "count": view.counts[seat] if view.counts and not fate else None,
    }


def seats_before_a_deal(
    sitters: Sequence[Sitter], me: int | None, seats: int, *, anticlockwise: bool
) -> list[Seat]:
    occupants = {seat: _occupant(sitter, is_you=seat == me) for seat, sitter in enumerate(sitters)}
    return [
        {
            "place": place_of(seat, me, seats, anticlockwise=anticlockwise),
            "sitter": occupants.get(seat),
            "is_dealer": False,
            "fate": "",
            "fate_label": None,
            "count": None,
        }
        for seat in range(seats)
    ]


def fate_of(sight: Sight, seat: int) -> str:
    view = sight.view
    if view.outcome and view.outcome.bhaabi == seat:
        return "lost"
    return "away" if seat in view.away else "dropped" if seat in view.dropped else ""


def label_of_fate(sight: Sight, fate: str) -> Message:
    if fate == "lost":
        return message("fate.lost", bhaabi=sight.manner.loser_word)
    return message(f"fate.{fate}")


def _occupant(sitter: Sitter, *, is_you: bool, is_in: bool = True) -> Occupant:
    absences = {
        "left": sitter.leaving and is_in,
        "stand_in": sitter.has_stand_in and is_in,
        "on_the_way": sitter.is_on_the_way,
        "offline": sitter.offline,
    }
    absence = next((name for name, holds in absences.items() if holds), "")
    return {"name": sitter.name, "is_bot": sitter.is_bot, "is_you": is_you, "absence": absence}
