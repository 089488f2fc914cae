"""Line charts as SVG geometry. Each has a table beside it for those who cannot see it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

SIZE = 1000


class Chart(NamedTuple):
    """`lines` are SVG point lists in a square of `SIZE`; `ticks` label it from top to bottom."""

    lines: list[str]
    ticks: list[int]


def line_chart(
    series: Sequence[Sequence[int]], *, round_to: int, span: Sequence[int] = ()
) -> Chart:
    """The scale takes in the values of `span` too."""
    values = [value for line in (*series, span) for value in line]
    low = math.floor(min(values) / round_to) * round_to
    # An even number of steps keeps the middle label whole.
    half = max(1, math.ceil((max(values) - low) / (2 * round_to))) * round_to
    lines = [
        " ".join(
            f"{round(SIZE * index / max(1, len(line) - 1))},"
            f"{round(SIZE * (1 - (value - low) / (2 * half)))}"
            for index, value in enumerate(line)
        )
        for line in series
    ]
    return Chart(lines, [low + 2 * half, low + half, low])
