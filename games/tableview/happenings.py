"""What the table saw happen, as messages."""

from games.engine import Event, Happened
from games.engine.state import FinishedTrick
from games.tableview.messages import Arguments, Message, about, message
from games.tableview.sight import Sight

OF_A_CARD = (Happened.LED, Happened.PLAYED, Happened.TOCHOO)
_DONE_TO_ANOTHER = (Happened.ASKED, Happened.TOOK_HAND)


def happening(sight: Sight, event: Event) -> Message:
    kind = event.kind
    args: Arguments = {}
    if kind in _DONE_TO_ANOTHER and event.other is not None:
        if event.other == sight.me:
            return message(f"{kind}.to_you", name=sight.named(event.seat))
        args["other"] = sight.named(event.other)
    if kind in OF_A_CARD:
        args["card"] = event.cards[0]
    if kind is Happened.TOCHOO:
        args["tochoo"] = sight.manner.tochoo_word
    elif kind is Happened.PICKED_UP:
        args["count"] = len(event.cards)
    elif kind is Happened.LOST:
        args["bhaabi"] = sight.manner.loser_word
    return about(sight, event.seat, kind, **args)


def happening_by_a_bot(sight: Sight, event: Event) -> Message:
    """Of a move that a bot made in a person's seat. What follows from it happens to the person."""
    if event.kind is Happened.TOCHOO:
        word = sight.manner.tochoo_word
        return about(sight, event.seat, "stand_in.tochoo", card=event.cards[0], tochoo=word)
    if event.kind in OF_A_CARD:
        return about(sight, event.seat, f"stand_in.{event.kind}", card=event.cards[0])
    if event.kind is Happened.REFUSED:
        return about(sight, event.seat, "stand_in.refused")
    return happening(sight, event)


def fate_of_trick(sight: Sight, trick: FinishedTrick) -> Message:
    if trick.picked_up:
        return about(sight, trick.winner, Happened.PICKED_UP, count=len(trick.plays))
    return about(sight, trick.winner, Happened.STALEMATE if trick.tochoo else Happened.WON_TRICK)
