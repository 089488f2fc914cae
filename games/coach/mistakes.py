"""The kinds of mistake, told apart by where the card was played and what had been seen."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.bots.knowledge import knowledge_of
from games.engine import Card, Event, SeatView
from games.engine.cards import rank_of, suit_of


class Mistake(models.TextChoices):
    """Reviews store the values. A mistake is of the first kind that fits."""

    MISSED_VOID = "missed_void", _("Going on top in a suit that a later player was known to lack")
    ENDING = "ending", _("Going wrong with two players left")
    WRONG_SUIT = "wrong_suit", _("Leading the wrong suit")
    WRONG_DISCARD = "wrong_discard", _("Giving away the wrong card when unable to follow suit")
    TOO_HIGH = "too_high", _("Playing high when a lower card was better")
    TOO_LOW = "too_low", _("Playing low when a higher card was better")


ADVICE = {
    Mistake.MISSED_VOID: _("Before you play, recall who has failed to follow that suit."),
    Mistake.ENDING: _("Every card that is neither gone nor yours is in the other hand. Count it."),
    Mistake.WRONG_SUIT: _("Before you lead, count how many of each suit the others still hold."),
    Mistake.WRONG_DISCARD: _("Think which card would trap you later, and who will hold this one."),
    Mistake.TOO_HIGH: _("Ask whether you could pick up, and whether you want the next lead."),
    Mistake.TOO_LOW: _("When a trick is safe, lose a high card and keep the low one for later."),
}


def kind_of(view: SeatView, history: Sequence[Event], played: Card, better: Card) -> Mistake:
    if _faces_a_void(view, history, played) and not _faces_a_void(view, history, better):
        return Mistake.MISSED_VOID
    if len(view.others_in) == 1:
        return Mistake.ENDING
    if view.trick and suit_of(played) != suit_of(view.trick[0].card):
        return Mistake.WRONG_DISCARD
    if suit_of(played) != suit_of(better):
        return Mistake.WRONG_SUIT
    return Mistake.TOO_HIGH if rank_of(played) > rank_of(better) else Mistake.TOO_LOW


def _faces_a_void(view: SeatView, history: Sequence[Event], card: Card) -> bool:
    top, suit = view.winning, suit_of(card)
    goes_on_top = not top or (suit == suit_of(top.card) and rank_of(card) > rank_of(top.card))
    if view.first_trick or not goes_on_top:
        return False
    hands = knowledge_of(view, history).seats
    return any(suit in hands[seat].lacks for seat in view.yet_to_play)
