"""A crowd that follows one subject is told of its changes in turn, since each page then fetches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

_Page = TypeVar("_Page")

# Pages a second, and pages at once.
PRESSING = 25, 100
ROUTINE = 5, 50
# So few are told of what concerns them even while the rest must wait.
_A_FEW = 10


class Behind(NamedTuple, Generic[_Page]):
    page: _Page
    # The change concerns its reader.
    is_pressing: bool
    told_at: float


@dataclass
class _Allowance:
    each_second: int
    most: int
    # When it will be whole again.
    whole_at: float = 0

    def take(self, wanted: int, now: float) -> int:
        self.whole_at = max(self.whole_at, now)
        taken = min(wanted, max(0, round(self.most - (self.whole_at - now) * self.each_second)))
        self.whole_at += taken / self.each_second
        return taken


@dataclass
class Turns:
    """Of the pages in one process that follow one subject."""

    pressing: _Allowance = field(default_factory=lambda: _Allowance(*PRESSING))
    routine: _Allowance = field(default_factory=lambda: _Allowance(*ROUTINE))
    has_a_queue: bool = False

    def choose(self, behind: Sequence[Behind[_Page]], now: float, *, is_busy: bool) -> list[_Page]:
        """Those to tell now: whom it concerns, and then whoever has waited longest."""
        in_order = sorted(behind, key=lambda each: each.told_at)
        pressing = [each.page for each in in_order if each.is_pressing]
        routine = [each.page for each in in_order if not each.is_pressing]
        if is_busy and len(behind) > _A_FEW:
            chosen = pressing if len(pressing) <= _A_FEW else []
        else:
            chosen = pressing[: self.pressing.take(len(pressing), now)]
            if len(chosen) == len(pressing):
                chosen += routine[: self.routine.take(len(routine), now)]
        self.has_a_queue = len(chosen) < len(behind)
        return chosen

    def is_rested(self, now: float) -> bool:
        return max(self.pressing.whole_at, self.routine.whole_at) <= now
