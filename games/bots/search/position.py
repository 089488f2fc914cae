"""A seat's view and the public history as the kernel's array, with the hidden cards guessed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from games.bots.memory import Memory, likely_counts, recall
from games.bots.search import kernel
from games.bots.search.compiling import Floats, Ints
from games.bots.search.dealing import NEVER, PILE, shuffle
from games.engine import Card, Event, FirstDiscard, Happened, Phase, Power, Rules, SeatView
from games.engine.cards import PACK, RANKS, SUITS
from games.engine.state import cards_in

BIT = {card: 16 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in PACK}
CARD = {bit: card for card, bit in BIT.items()}
_FIRST_SHUFFLE = 3000


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << BIT[card] for card in set(cards))


def bits_in(mask: int) -> list[int]:
    return [bit for bit in CARD if mask >> bit & 1]


@dataclass(frozen=True, slots=True)
class Position:
    """`game` holds one possible deal. `hidden` has a row of (card, holder) for each guess in it,
    and `odds[holder, card]` is how readily a card is guessed to be there."""

    game: Ints
    hidden: Ints
    odds: Floats

    @property
    def is_duel(self) -> bool:
        """Two are left, and each can work out the other's hand."""
        return int(self.game[kernel.STILL_IN]).bit_count() == 2 and len(set(self.hidden[:, 1])) <= 1


def position_of(view: SeatView, history: Sequence[Event], rng: Random) -> Position:
    memory = recall(view, history)
    game = _public_facts(view, history, memory)
    game[kernel.CHANCE] = rng.getrandbits(62)
    counts = view.counts or likely_counts(view, history, memory)
    holders = [
        seat for seat in view.others_in for _ in range(counts[seat] - len(memory.known[seat]))
    ]
    # Whoever drops with a drawn card passes on one that was thought to be thrown away.
    spare = bits_in(int(game[kernel.DISCARDS]))
    cards = [BIT[card] for card in memory.unseen]
    cards += rng.sample(spare, min(len(spare), max(0, len(holders) - len(cards))))
    game[kernel.DISCARDS] &= ~sum(1 << card for card in cards)
    holders += [PILE] * (len(cards) - len(holders))
    hidden = np.array(list(zip(cards, holders, strict=False)), np.int64).reshape(-1, 2)
    for card, holder in hidden.tolist():
        game[kernel.DISCARDS if holder == PILE else kernel.HAND + holder] |= 1 << card
        game[kernel.UNSEEN] |= 1 << card
    odds = np.ones((PILE + 1, 64), np.float32)
    for seat in view.others_in:
        odds[seat, bits_in(int(game[kernel.VOID + seat]))] = NEVER
    if view.first_trick and not view.trick and not view.rules.hide_ace:
        odds[:, kernel.ACE_OF_SPADES] = NEVER
        odds[view.leader, kernel.ACE_OF_SPADES] = 1
    shuffle(game, hidden, odds, _FIRST_SHUFFLE)
    return Position(game, hidden, odds)


def _public_facts(view: SeatView, history: Sequence[Event], memory: Memory) -> Ints:
    assert view.seat is not None
    game = np.zeros(kernel.SLOTS, np.int64)
    for seat in (view.seat, *view.others_in):
        game[kernel.STILL_IN] |= 1 << seat
        game[kernel.HAND + seat] = game[kernel.KNOWN + seat] = mask_of(memory.known[seat])
        game[kernel.VOID + seat] = mask_of(c for c in PACK if not memory.allows(seat, c))
        game[kernel.DRAWS + seat] = view.draws[seat]
    game[kernel.HAND + view.seat] = mask_of(view.hand)
    game[kernel.UNSEEN] = mask_of(set(view.hand) - memory.known[view.seat])
    game[kernel.TURN], game[kernel.LOSER] = view.turn, kernel.NOBODY
    _set_rules(game, view.rules)
    game[kernel.FIRST_TRICK] = view.first_trick
    game[kernel.DRAWN_LEAD] = view.lead_was_drawn or view.phase is Phase.LEAD_DRAWN
    game[kernel.PICKUPS] = _pickups_in_a_row(history)
    if top := view.winning:
        game[kernel.TRICK] = mask_of(cards_in(view.trick))
        game[kernel.PLAYED] = sum(1 << play.seat for play in view.trick)
        game[kernel.LED] = kernel.suit_mask(BIT[view.trick[0].card])
        game[kernel.TOP_CARD], game[kernel.TOP_SEAT] = BIT[top.card], top.seat
    held = np.bitwise_or.reduce(game[kernel.HAND : kernel.KNOWN])
    game[kernel.DISCARDS] = kernel.PACK & ~(held | game[kernel.TRICK] | mask_of(memory.unseen))
    return game


def _set_rules(game: Ints, rules: Rules) -> None:
    game[kernel.POWER_ALWAYS] = rules.power is Power.ALWAYS
    game[kernel.POWER_NEVER] = rules.power is Power.NEVER
    game[kernel.HIDE_ACE] = rules.hide_ace
    game[kernel.SHOOT_OUT] = rules.shoot_out
    game[kernel.HIGHEST_DISCARD] = rules.first_discard is FirstDiscard.HIGHEST


def _pickups_in_a_row(history: Sequence[Event]) -> int:
    pickups = 0
    for event in reversed(history):
        if event.kind in (Happened.WON_TRICK, Happened.GOT_AWAY, Happened.DROPPED):
            break
        pickups += event.kind is Happened.PICKED_UP
    return pickups
