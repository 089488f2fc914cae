"""What the whole table sees happen. No event names a hidden card or the size of a hand."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Cards


class Happened(StrEnum):
    LED = "led"
    PLAYED = "played"
    TOCHOO = "tochoo"
    WON_TRICK = "won_trick"
    PICKED_UP = "picked_up"
    STALEMATE = "stalemate"
    GOT_AWAY = "got_away"
    HAS_POWER = "has_power"
    DREW = "drew"
    ASKED = "asked"
    REFUSED = "refused"
    TOOK_HAND = "took_hand"
    OFFERED = "offered"
    DECLINED = "declined"
    OFFER_LAPSED = "offer_lapsed"
    SURRENDERED = "surrendered"
    DROPPED = "dropped"
    LOST = "lost"


@dataclass(frozen=True, slots=True)
class Event:
    """`seat` did or suffered it; `other` was asked, refused or had their hand taken."""

    kind: Happened
    seat: int
    cards: Cards = ()
    other: int | None = None
