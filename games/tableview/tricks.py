"""The cards on the table."""

from typing import TypedDict

from games.engine.cards import suit_of
from games.engine.state import Trick
from games.tableview.happenings import fate_of_trick
from games.tableview.messages import Message, message
from games.tableview.sight import Named, Sight


class LaidCard(TypedDict):
    place: str
    by: Named
    card: str
    winning: bool


class ShownTrick(TypedDict):
    plays: list[LaidCard]
    # The suit that was led, until the trick is over.
    led: str
    # Once it is over: the place of whoever picks it up, or "discards".
    goes_to: str
    cry: Message | None
    # Written on a felt that has no cards on it.
    caption: Message | None


class LastTrick(TypedDict):
    plays: list[LaidCard]
    outcome: Message | None


def no_trick(caption: Message | None = None) -> ShownTrick:
    return {"plays": [], "led": "", "goes_to": "", "cry": None, "caption": caption}


def no_last_trick() -> LastTrick:
    return {"plays": [], "outcome": None}


def trick_of(sight: Sight) -> ShownTrick:
    """A finished trick stays on the table until the next is led."""
    view = sight.view
    if winning := view.winning:
        plays = _laid(sight, view.trick, winning.seat)
        return {**no_trick(), "plays": plays, "led": suit_of(view.trick[0].card)}
    if not (last := view.last_trick):
        return no_trick()
    return {
        **no_trick(),
        "plays": _laid(sight, last.plays, last.winner),
        "goes_to": sight.place(last.winner) if last.picked_up else "discards",
        "cry": message("cry", tochoo=sight.manner.tochoo_word) if last.tochoo else None,
    }


def last_trick_of(sight: Sight) -> LastTrick:
    if not (last := sight.view.last_trick):
        return no_last_trick()
    return {"plays": _laid(sight, last.plays, last.winner), "outcome": fate_of_trick(sight, last)}


def _laid(sight: Sight, trick: Trick, winner: int) -> list[LaidCard]:
    return [
        {
            "place": sight.place(seat),
            "by": sight.named(seat),
            "card": card,
            "winning": seat == winner,
        }
        for seat, card in trick
    ]
