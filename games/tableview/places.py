"""Where seats are drawn: at points of the compass, with the viewer at the south."""

_COMPASS = ("s", "sw", "w", "nw", "n", "ne", "e", "se")
# Clockwise, for each size of table.
_PLACES = {
    3: ("s", "nw", "ne"),
    4: ("s", "w", "n", "e"),
    5: ("s", "w", "nw", "ne", "e"),
    6: ("s", "sw", "nw", "n", "ne", "se"),
    7: ("s", "sw", "w", "nw", "ne", "e", "se"),
    8: _COMPASS,
}


def place_of(seat: int, viewer: int | None, seats: int, *, anticlockwise: bool) -> str:
    """Play always goes up the seat numbers. An anticlockwise table draws them the other way."""
    steps = seat - (viewer or 0)
    return _PLACES[seats][(-steps if anticlockwise else steps) % seats]


def in_order_of_play(*, anticlockwise: bool) -> list[str]:
    """Every place, used or not, from the viewer's on."""
    size = len(_COMPASS)
    return [place_of(seat, 0, size, anticlockwise=anticlockwise) for seat in range(size)]
