"""A player's own blunders as puzzles: proved if they can be, and otherwise the coach's word."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from django.urls import reverse

from accounts.models import User
from games.coach.blunders import Blunder, blunders_of
from games.coach.reviews import judgements_in
from games.engine import Event, Happened, State, view_for
from games.engine.rules import STALEMATE_PICKUPS
from games.puzzles.endings.position import Position, position_of
from games.puzzles.endings.proof import TRICKS_TO_LOSE, Proof, prove
from games.puzzles.endings.themes import theme_of
from games.puzzles.exercises import Exercise
from games.replays.frames import Viewing
from games.replays.timeline import timeline_of


def key_of(blunder: Blunder) -> str:
    return f"{blunder.game.key}/{blunder.move}"


def url_of(blunder: Blunder) -> str:
    return reverse("own_puzzle", args=[blunder.game.key, blunder.move])


def blunder_for(reader: User, game_key: str, move: int) -> Exercise | None:
    """Only ever the reader's own. A smaller mistake is not offered, but may be linked to."""
    mistakes = blunders_of(reader, least_cost=0) if reader.pk else []
    blunder = next((m for m in mistakes if (m.game.key, m.move) == (game_key, move)), None)
    return _exercise(reader, blunder) if blunder else None


def _exercise(reader: User, blunder: Blunder) -> Exercise:
    game, seat, before = blunder.game, blunder.seat, blunder.move - 1
    timeline = timeline_of(game)
    state = timeline.states[before]
    history = tuple(event for step in timeline.steps[:before] for event in step.events)
    sight = Viewing(game, timeline, reader, seat, seat).sight(before)
    judgement = judgements_in(game.reviews.get(seat=seat))[blunder.move]
    exercise = Exercise(
        key_of(blunder),
        url_of(blunder),
        sight,
        history,
        blunder.better,
        played=blunder.played,
        risks=judgement.risks,
        are_risks_solved=blunder.is_solved,
        replay_url=reverse("replay", args=[game.key], query={"seat": seat, "move": before}),
    )
    position = _provable(state, history)
    if not (position and (proof := _proof_of(position))):
        return exercise
    return replace(
        exercise,
        # The proof rests on the counts, which anyone can keep even where the table hides them.
        sight=replace(sight, view=view_for(state, seat, show_counts=True)),
        right=proof.right,
        position=position,
        proof=proof,
        theme=theme_of(position, proof.right[0]) if len(proof.right) == 1 else None,
    )


def _provable(state: State, history: Sequence[Event]) -> Position | None:
    if state.pickups_in_a_row + TRICKS_TO_LOSE >= STALEMATE_PICKUPS:
        return None
    position = position_of(view_for(state, state.turn, show_counts=True), history)
    # What was known of two hands is blurred when they become one, so a deal might only seem to fit.
    were_joined = any(event.kind is Happened.TOOK_HAND for event in history)
    return None if position and position.hidden and were_joined else position


# Each try draws the page again.
@lru_cache(maxsize=128)
def _proof_of(position: Position) -> Proof | None:
    return prove(position, only_one=False)
