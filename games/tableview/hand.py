"""The viewer's own cards."""

from typing import TypedDict

from games.engine import Refusal
from games.engine.cards import Card, Cards, of_suit, rank_of
from games.tableview.messages import Message, message
from games.tableview.sight import Sight

# Black and red alternate, so that neighbouring suits are told apart at a glance.
SUITS_AS_SHOWN = "SHCD"


class Hand(TypedDict):
    cards: list[Card]
    playable: list[Card]
    # Why the other cards are not.
    why_not: Message | None


def hand_of(sight: Sight) -> Hand:
    view = sight.view
    return {
        "cards": list(sorted_hand(view.hand, sight.manner.hand_sort)),
        "playable": list(view.playable),
        "why_not": _why_not(view.why_not_playable) if view.why_not_playable else None,
    }


def sorted_hand(hand: Cards, sort: str) -> Cards:
    by_suit = [card for suit in SUITS_AS_SHOWN for card in of_suit(hand, suit)]
    return tuple(sorted(by_suit, key=rank_of) if sort == "rank" else by_suit)


def key_of_refusal(refusal: Refusal) -> str:
    return f"refusal.{refusal.name.lower()}"


def _why_not(refusal: Refusal) -> Message:
    # This one is heard after every play, ahead of the moves that follow, so it is kept short.
    if refusal is Refusal.NOT_YOUR_TURN:
        return message("hand.not_your_turn")
    return message("hand.cannot_play", reason=message(key_of_refusal(refusal)))
