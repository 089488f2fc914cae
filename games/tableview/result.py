"""Who lost a finished game and why, addressed to the reader."""

from typing import TypedDict

from games.engine import Ending, Power
from games.tableview.messages import Message, about, message
from games.tableview.prompt import whose_turn
from games.tableview.seats import fate_of, label_of_fate, short_name_at
from games.tableview.sight import Named, Sight


class Placing(TypedDict):
    seat: int
    sitter: Named
    short_name: str
    fate_label: Message
    lost: bool


class Result(TypedDict):
    headline: Message
    verdict: list[Message]
    order: list[Placing]


def result_of(sight: Sight) -> Result | None:
    if not (outcome := sight.view.outcome):
        return None
    return {
        "headline": whose_turn(sight),
        "verdict": verdict(sight),
        "order": [
            {
                "seat": seat,
                "sitter": sight.named(seat),
                "short_name": short_name_at(sight.sitters, seat),
                "fate_label": label_of_fate(sight, fate_of(sight, seat)),
                "lost": seat not in sight.view.away,
            }
            for seat in outcome.order
        ],
    }


def verdict(sight: Sight) -> list[Message]:
    """The reader's own fate, and then each loser's. Empty until the game is over."""
    if not (outcome := sight.view.outcome):
        return []
    losers = sorted((outcome.bhaabi, *sight.view.dropped), key=lambda seat: seat != sight.me)
    escape = [message("result.you_got_away")] if sight.me in sight.view.away else []
    winner = _last_winner_where_nobody_draws(sight)
    if winner is not None and winner != outcome.bhaabi:
        escape.append(about(sight, winner, "result.no_draw"))
    return [*escape, *(loss_of(sight, seat) for seat in losers)]


def loss_of(sight: Sight, seat: int) -> Message:
    outcome = sight.view.outcome
    ending = outcome.ending if outcome and seat == outcome.bhaabi else Ending.DROP
    if seat == _last_winner_where_nobody_draws(sight):
        return about(sight, seat, "loss.highest")
    if ending is Ending.SHOOT_OUT:
        return about(sight, seat, "loss.shoot_out", tochoo=sight.manner.tochoo_word)
    return about(sight, seat, f"loss.{sight.drops.get(seat, ending)}")


def _last_winner_where_nobody_draws(sight: Sight) -> int | None:
    """Who won the clean trick that ended such a game. Their fate is what the rule changes."""
    view, last = sight.view, sight.view.last_trick
    ran_out = view.outcome is not None and view.outcome.ending is Ending.LAST_IN
    if view.rules.power is Power.NEVER and ran_out and last and not last.picked_up:
        return last.winner
    return None
