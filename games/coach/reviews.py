"""A review is judged a turn at a time and stored as it goes, so any worker can carry it on."""

import zlib
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import helper
from games.bots.reviews import Judgement
from games.bots.roster import CAN_SEARCH
from games.engine import Action, Card, Event, SeatView, view_for
from games.errors import RefusedError
from games.live import background
from games.models import Cause, Game, Review
from games.replays.timeline import timeline_of

MAX_TURNS = 150
# A worker that has judged nothing for this long is taken to have died.
_CLAIMED_FOR = timedelta(seconds=45)


class Turn(NamedTuple):
    """A card, and all that its player knew when they chose it. `move` counts from 1."""

    move: int
    view: SeatView
    history: tuple[Event, ...]
    card: Card
    cause: Cause


def turns_of(game: Game, seat: int) -> list[Turn]:
    return list(_turns(game, seat))[-MAX_TURNS:]


def _turns(game: Game, seat: int) -> Iterator[Turn]:
    timeline = timeline_of(game)
    history: tuple[Event, ...] = ()
    for index, move in enumerate(timeline.record.moves):
        if (move.seat, move.action) == (seat, Action.PLAY):
            view = view_for(timeline.states[index], seat, show_counts=game.show_counts)
            yield Turn(index + 1, view, history, move.card, Cause(timeline.steps[index].cause))
        history += timeline.steps[index].events


def request(game: Game, seat: int) -> Review:
    if not CAN_SEARCH:
        raise RefusedError(_("The coach cannot run on this site’s computer."))
    turns = len(turns_of(game, seat))
    if not turns:
        raise RefusedError(_("That player played no card, so there is nothing to review."))
    review, is_new = Review.objects.get_or_create(game=game, seat=seat, defaults={"turns": turns})
    if is_new:
        transaction.on_commit(lambda: background.run_task("games.tasks.review_games"))
    return review


def work_through_due() -> None:
    if not CAN_SEARCH:
        return
    while review := Review.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        _work_on(review)


def _work_on(review: Review) -> None:
    for turn in turns_of(review.game, review.seat)[len(review.judged) :]:
        if not _store(review):
            return
        seed = zlib.crc32(f"{review.game.key} {turn.move}".encode())
        judgement: Judgement = helper.PATIENT.call(
            "games.bots.search.judging:judge",
            *(turn.view, turn.history, turn.card, seed),
            wait=helper.LONGEST_START,
            limit=120,
        )
        review.judged.append([turn.move, *judgement])
    _store(review, finished=True)


def _store(review: Review, *, finished: bool = False) -> bool:
    """Renews this worker's claim. False if another has taken the review over."""
    unchanged = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    review.due_at = None if finished else timezone.now() + _CLAIMED_FOR
    return bool(unchanged.update(judged=review.judged, due_at=review.due_at))
