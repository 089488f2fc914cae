"""A review is judged a turn at a time and stored as it goes, so any worker can carry it on."""

import zlib
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import helper
from games.bots.judgement import Judgement
from games.bots.roster import CAN_SEARCH
from games.coach.mistakes import kind_of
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
    # Not by a bot for them, nor before a practice game was taken up.
    was_chosen: bool


def turns_of(game: Game, seat: int) -> list[Turn]:
    return list(_turns(game, seat))[-MAX_TURNS:]


def _turns(game: Game, seat: int) -> Iterator[Turn]:
    timeline = timeline_of(game)
    history: tuple[Event, ...] = ()
    for index, move in enumerate(timeline.record.moves):
        if (move.seat, move.action) == (seat, Action.PLAY):
            view = view_for(timeline.states[index], seat, show_counts=game.show_counts)
            cause = Cause(timeline.steps[index].cause)
            was_chosen = not cause.is_a_bots and not (game.is_practice and cause is Cause.COPIED)
            yield Turn(index + 1, view, history, move.card, cause, was_chosen)
        history += timeline.steps[index].events


def judgements_in(review: Review) -> dict[int, Judgement]:
    return {move: Judgement.from_json(stored) for move, *stored in review.judged}


def turns_done(review: Review) -> int:
    return sum(bool(judgement.risks) for judgement in judgements_in(review).values())


def check_coach_can_run() -> None:
    if not CAN_SEARCH:
        raise RefusedError(_("The coach cannot run on this site’s computer."))


def request(game: Game, seat: int, *, can_wait: bool = False) -> None:
    """A review that lacks some cards' risks is taken up again, and keeps what it has."""
    check_coach_can_run()
    turns = len(turns_of(game, seat))
    if not turns:
        raise RefusedError(_("That player played no card, so there is nothing to review."))
    review, _is_new = Review.objects.get_or_create(game=game, seat=seat, defaults={"turns": turns})
    unfinished = Review.objects.filter(pk=review.pk, choices=None)
    if unfinished.update(can_wait=can_wait):
        unfinished.filter(due_at=None).update(due_at=timezone.now())
        transaction.on_commit(lambda: background.run_task("games.tasks.review_games"))


def work_through_due() -> None:
    if not CAN_SEARCH:
        return
    in_order = Review.objects.order_by("can_wait", "due_at")
    while review := in_order.filter(due_at__lte=timezone.now()).first():
        _work_on(review)


def _work_on(review: Review) -> None:
    turns, found = turns_of(review.game, review.seat), judgements_in(review)
    for turn in turns:
        earlier = found.get(turn.move)
        if earlier and earlier.risks:
            continue
        if not _store(review, found):
            return
        found[turn.move] = _judge(review.game, turn, earlier)
    chosen = [(turn, found[turn.move]) for turn in turns if turn.was_chosen]
    review.choices = sum(judgement.mattered for _turn, judgement in chosen)
    review.mistakes = list(_mistakes(chosen))
    _store(review, found, finished=True)


def _judge(game: Game, turn: Turn, earlier: Judgement | None) -> Judgement:
    state = timeline_of(game).states[turn.move - 1]
    seed = zlib.crc32(f"{game.key} {turn.move}".encode())
    judgement: Judgement = helper.PATIENT.call(
        "games.bots.search.judging:judge_and_play_out",
        *(state, turn.history, turn.card, seed, game.show_counts, earlier),
        wait=helper.LONGEST_START,
        limit=120,
    )
    return judgement


def _mistakes(chosen: list[tuple[Turn, Judgement]]) -> Iterator[dict[str, Any]]:
    for turn, judgement in chosen:
        if better := judgement.better:
            yield {
                "move": turn.move,
                "played": turn.card,
                "better": judgement.good,
                "kind": kind_of(turn.view, turn.history, turn.card, better.card),
                "cost": round(judgement.risk - better.risk, 3),
                "is_solved": not better.deals,
            }


def _store(review: Review, found: dict[int, Judgement], *, finished: bool = False) -> bool:
    """Renews this worker's claim. False if another has taken the review over."""
    unchanged = Review.objects.filter(pk=review.pk, due_at=review.due_at)
    review.due_at = None if finished else timezone.now() + _CLAIMED_FOR
    judged = [[move, *judgement] for move, judgement in found.items()]
    tally = {"choices": review.choices, "mistakes": review.mistakes}
    return bool(unchanged.update(judged=judged, due_at=review.due_at, **tally))
