"""The coach's panel in a replay: how each seat's review stands."""

from typing import NamedTuple

from games.bots.roster import CAN_SEARCH
from games.coach import subjects
from games.coach.report import Report, report_on
from games.coach.reviews import MAX_TURNS, turns_done
from games.display.names import name_at
from games.models import Review
from games.replays.frames import Viewing


class Standing(NamedTuple):
    seat: int
    # Empty for the reader's own seat.
    name: str
    version: str = "none"
    may_ask: bool = False
    # Turns judged, and turns in all, while the coach is at work.
    progress: tuple[int, int] | None = None
    report: Report | None = None
    # How many turns were judged, if there were too many for all.
    only_last: int = 0


def standings(viewing: Viewing) -> list[Standing]:
    reviews = {review.seat: review for review in viewing.game.reviews.all()}
    return [_standing(viewing, seat, reviews.get(seat)) for seat in range(len(viewing.sitters))]


def standing_of(viewing: Viewing, seat: int) -> Standing:
    return _standing(viewing, seat, viewing.game.reviews.filter(seat=seat).first())


def _standing(viewing: Viewing, seat: int, review: Review | None) -> Standing:
    sight = viewing.as_seat(seat).sight(0)
    name = "" if seat == viewing.own_seat else name_at(sight, seat)
    if not review:
        return Standing(seat, name, may_ask=CAN_SEARCH)
    return Standing(
        seat,
        name,
        subjects.progress_of(review),
        may_ask=CAN_SEARCH and review.choices is None and not review.due_at,
        progress=(turns_done(review), review.turns) if CAN_SEARCH and review.due_at else None,
        report=report_on(review, sight),
        only_last=MAX_TURNS if review.turns == MAX_TURNS else 0,
    )
