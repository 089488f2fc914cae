"""Cards in words."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy, pgettext_lazy

from games.display.fragments import remembered
from games.engine.cards import Card, Cards, of_suit
from games.tableview.hand import SUITS_AS_SHOWN

SUIT_NAMES = {
    "S": gettext_lazy("Spades"),
    "H": gettext_lazy("Hearts"),
    "D": gettext_lazy("Diamonds"),
    "C": pgettext_lazy("suit", "Clubs"),
}
RANK_NAMES = {
    "2": pgettext_lazy("card", "Two"),
    "3": pgettext_lazy("card", "Three"),
    "4": pgettext_lazy("card", "Four"),
    "5": pgettext_lazy("card", "Five"),
    "6": pgettext_lazy("card", "Six"),
    "7": pgettext_lazy("card", "Seven"),
    "8": pgettext_lazy("card", "Eight"),
    "9": pgettext_lazy("card", "Nine"),
    "T": pgettext_lazy("card", "Ten"),
    "J": pgettext_lazy("card", "Jack"),
    "Q": pgettext_lazy("card", "Queen"),
    "K": pgettext_lazy("card", "King"),
    "A": pgettext_lazy("card", "Ace"),
}
# One for each rank, as "of" agrees with the rank in Urdu, Hindi and Punjabi.
_CARD_NAMES = {
    "2": gettext_lazy("Two of %(suit)s"),
    "3": gettext_lazy("Three of %(suit)s"),
    "4": gettext_lazy("Four of %(suit)s"),
    "5": gettext_lazy("Five of %(suit)s"),
    "6": gettext_lazy("Six of %(suit)s"),
    "7": gettext_lazy("Seven of %(suit)s"),
    "8": gettext_lazy("Eight of %(suit)s"),
    "9": gettext_lazy("Nine of %(suit)s"),
    "T": gettext_lazy("Ten of %(suit)s"),
    "J": gettext_lazy("Jack of %(suit)s"),
    "Q": gettext_lazy("Queen of %(suit)s"),
    "K": gettext_lazy("King of %(suit)s"),
    "A": gettext_lazy("Ace of %(suit)s"),
}
SEPARATOR = pgettext_lazy("between the items of a list", ", ")
SUIT_HELD = gettext_lazy("%(suit)s: %(ranks)s.")


@remembered
def card_name(card: Card) -> str:
    return str(_CARD_NAMES[card[0]]) % {"suit": SUIT_NAMES[card[1]]}


def rank_mark(card: Card) -> str:
    return card[0].replace("T", "10")


def listed(items: Iterable[object]) -> str:
    return str(SEPARATOR).join(map(str, items))


def hand_in_words(hand: Sequence[Card]) -> str:
    """Each suit is named once, which is far quicker to hear than card by card."""
    held = (of_suit(hand, suit) for suit in SUITS_AS_SHOWN)
    return " ".join(_suit_in_words(cards) for cards in held if cards)


@remembered
def _suit_in_words(cards: Cards) -> str:
    ranks = listed(RANK_NAMES[card[0]] for card in cards)
    return str(SUIT_HELD) % {"suit": SUIT_NAMES[cards[0][1]], "ranks": ranks}
