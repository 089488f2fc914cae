"""A reason as one sentence. It names no "you", so it suits a hint, a verdict and a puzzle."""

from collections.abc import Sequence

from games.bots.reasons import Reason, reason_against, reason_for
from games.display.sentences import sentence
from games.engine import Action, Card, Event
from games.engine.cards import suit_of
from games.tableview.messages import Message, message
from games.tableview.sight import Sight


def hint_reason(sight: Sight, history: Sequence[Event], choice: Card | Action) -> str:
    """Why the seat to move should make this choice, or "" if no fact speaks for it."""
    return in_words(reason_for(sight.view, history, choice), sight)


def verdict_reason(sight: Sight, history: Sequence[Event], played: Card, better: Card) -> str:
    """`sight` and `history` are from just before the card. It is "" if no fact tells them apart."""
    return in_words(reason_against(sight.view, history, played, better), sight)


def in_words(reason: Reason | None, sight: Sight) -> str:
    return sentence(message_of(reason, sight)) if reason else ""


def message_of(reason: Reason, sight: Sight) -> Message:
    said = message(
        f"reason.{reason.why}",
        count=reason.count,
        against=reason.against,
        tochoo=sight.manner.tochoo_word,
    )
    if reason.seat is not None:
        said["args"]["name"] = sight.named(reason.seat)
    if reason.card:
        said["args"] |= {"card": reason.card, "suit": suit_of(reason.card)}
    if reason.other:
        said["args"] |= {"other_card": reason.other, "other_suit": suit_of(reason.other)}
    return said
