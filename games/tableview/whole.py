"""The parts of a table, together."""

from collections.abc import Sequence
from typing import TypedDict

from games.tableview.actions import Actions, Circumstances, actions_of
from games.tableview.hand import Hand, hand_of
from games.tableview.messages import Message, message
from games.tableview.prompt import Prompt, prompt_of
from games.tableview.result import Result, result_of
from games.tableview.seats import Seat, seat_of, seats_before_a_deal
from games.tableview.sight import Sight, Sitter
from games.tableview.tricks import (
    LastTrick,
    ShownTrick,
    last_trick_of,
    no_last_trick,
    no_trick,
    trick_of,
)


class TableView(TypedDict):
    is_anticlockwise: bool
    # By seat number.
    seats: list[Seat]
    trick: ShownTrick
    last_trick: LastTrick
    prompt: Prompt
    hand: Hand
    actions: Actions
    result: Result | None


def table_view(sight: Sight, circumstances: Circumstances | None = None) -> TableView:
    return {
        "is_anticlockwise": sight.manner.is_anticlockwise,
        "seats": [seat_of(sight, seat) for seat in range(sight.view.players)],
        "trick": trick_of(sight),
        "last_trick": last_trick_of(sight),
        "prompt": prompt_of(sight),
        "hand": hand_of(sight),
        "actions": actions_of(sight, circumstances or Circumstances()),
        "result": result_of(sight),
    }


def waiting_view(
    sitters: Sequence[Sitter],
    me: int | None,
    seats: int,
    awaited: list[Message],
    circumstances: Circumstances,
    *,
    anticlockwise: bool,
) -> TableView:
    """A table with no game to show, and with its open seats."""
    return {
        "is_anticlockwise": anticlockwise,
        "seats": seats_before_a_deal(sitters, me, seats, anticlockwise=anticlockwise),
        "trick": no_trick(),
        "last_trick": no_last_trick(),
        "prompt": {"says": awaited, "before": None, "turn": "", "is_mine": False},
        "hand": {"cards": [], "playable": [], "why_not": None},
        "actions": actions_of(None, circumstances),
        "result": None,
    }


def with_next_deal(
    finished: TableView,
    sitters: Sequence[Sitter],
    me: int | None,
    seats: int,
    *,
    anticlockwise: bool,
) -> TableView:
    """The result stays, and the felt goes on to show who will be dealt in next."""
    return {
        **finished,
        "is_anticlockwise": anticlockwise,
        "seats": seats_before_a_deal(sitters, me, seats, anticlockwise=anticlockwise),
        "trick": no_trick(message("felt.next_game")),
    }
