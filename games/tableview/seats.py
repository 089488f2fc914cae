"""Who sits where, and how each stands."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from games.engine import Power
from games.engine.rules import MAX_DRAWS
from games.tableview.messages import Message, message
from games.tableview.places import place_of
from games.tableview.short_names import short_names
from games.tableview.sight import Named, Sight, Sitter


class Occupant(Named):
    # "left", "stand_in", "on_the_way", "offline" or "".
    absence: str
    # For a small seat.
    short_name: str
    shares_a_phone: NotRequired[bool]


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
    # How often they have drawn, if they have and are still in.
    draws: Message | None


def seat_of(sight: Sight, seat: int) -> Seat:
    view, fate = sight.view, fate_of(sight, seat)
    return {
        "place": sight.place(seat),
        "sitter": _occupant(sight.sitters, seat, is_you=seat == sight.me, is_in=not fate),
        "is_dealer": seat == sight.dealer,
        "fate": fate,
        "fate_label": label_of_fate(sight, fate) if fate else None,
        "count": view.counts[seat] if view.counts and not fate else None,
        "draws": None if fate else _draws(sight, seat),
    }


def seats_before_a_deal(
    sitters: Sequence[Sitter], me: int | None, seats: int, *, anticlockwise: bool
) -> list[Seat]:
    occupants = {seat: _occupant(sitters, seat, is_you=seat == me) for seat in range(len(sitters))}
    return [
        {
            "place": place_of(seat, me, seats, anticlockwise=anticlockwise),
            "sitter": occupants.get(seat),
            "is_dealer": False,
            "fate": "",
            "fate_label": None,
            "count": None,
            "draws": None,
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


def short_name_at(sitters: Sequence[Sitter], seat: int) -> str:
    return short_names(tuple(sitter.name for sitter in sitters))[seat]


def _draws(sight: Sight, seat: int) -> Message | None:
    if not (count := sight.view.draws[seat]):
        return None
    if sight.view.rules.power is Power.LAST_TWO:
        return message("seat.draws_of", count=count, most=MAX_DRAWS)
    return message("seat.draws", count=count)


def _occupant(
    sitters: Sequence[Sitter], seat: int, *, is_you: bool, is_in: bool = True
) -> Occupant:
    sitter = sitters[seat]
    absences = {
        "left": sitter.leaving and is_in,
        "stand_in": sitter.has_stand_in and is_in,
        "on_the_way": sitter.is_on_the_way,
        "offline": sitter.offline,
    }
    absence = next((name for name, holds in absences.items() if holds), "")
    short_name = short_name_at(sitters, seat)
    occupant = Occupant(
        name=sitter.name,
        is_bot=sitter.is_bot,
        is_you=is_you,
        absence=absence,
        short_name=short_name,
    )
    if sitter.shares_a_phone:
        occupant["shares_a_phone"] = True
    return occupant
