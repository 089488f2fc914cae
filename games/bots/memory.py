"""What an attentive player remembers of the public history."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import Card, Event, FirstDiscard, Happened, SeatView
from games.engine.cards import ACE_OF_SPADES, PACK, rank_of, suit_of


@dataclass(frozen=True, slots=True)
class Memory:
    """A seat holds its `known` cards and some `unseen` ones, but none unseen in its `voids` or
    of a rank above its ceiling."""

    known: list[set[Card]]
    voids: list[set[str]]
    ceilings: list[int]
    unseen: list[Card]

    def allows(self, seat: int, unseen: Card) -> bool:
        return suit_of(unseen) not in self.voids[seat] and rank_of(unseen) <= self.ceilings[seat]


def recall(view: SeatView, history: Sequence[Event]) -> Memory:
    known: list[set[Card]] = [set() for _ in range(view.players)]
    voids: list[set[str]] = [set() for _ in range(view.players)]
    ceilings = [rank_of(ACE_OF_SPADES)] * view.players
    seen = set(view.hand)
    discards_highest = view.rules.first_discard is FirstDiscard.HIGHEST
    led = ""
    for event in history:
        seat = event.seat
        match event.kind:
            case Happened.LED | Happened.PLAYED | Happened.TOCHOO:
                (card,) = event.cards
                if event.kind is Happened.LED:
                    led = suit_of(card)
                elif suit_of(card) != led:
                    # Under Hide Ace, a spade comes before the suit led and so shows no void.
                    voids[seat].update(led if event.kind is Happened.TOCHOO else {"S"} - {card[1]})
                    if event.kind is Happened.PLAYED and discards_highest:
                        ceilings[seat] = rank_of(card)
                known[seat].discard(card)
                seen.add(card)
            case Happened.PICKED_UP:
                known[seat].update(event.cards)
            case Happened.TOOK_HAND if event.other is not None:
                known[seat] |= known[event.other]
                voids[seat] &= voids[event.other]
                ceilings[seat] = max(ceilings[seat], ceilings[event.other])
                known[event.other] = set()
            case Happened.DROPPED:
                still_void = voids[seat] - {suit_of(card) for card in known[seat]}
                voids = [suits & still_void for suits in voids]
                highest = max([ceilings[seat], *map(rank_of, known[seat])])
                ceilings = [max(ceiling, highest) for ceiling in ceilings]
                seen -= known[seat] - set(view.hand)
                known[seat] = set()
    return Memory(known, voids, ceilings, [card for card in PACK if card not in seen])


def likely_counts(view: SeatView, history: Sequence[Event], memory: Memory) -> tuple[int, ...]:
    """The sizes of the other hands where counts are off. Only the deal and drops blur them."""
    sizes = [len(PACK) / view.players] * view.players
    still_in = set(range(view.players))
    for event in history:
        seat = event.seat
        match event.kind:
            case Happened.LED | Happened.PLAYED | Happened.TOCHOO:
                sizes[seat] -= 1
            case Happened.PICKED_UP | Happened.DREW:
                sizes[seat] += len(event.cards) or 1
            case Happened.TOOK_HAND if event.other is not None:
                sizes[seat] += sizes[event.other]
            case Happened.GOT_AWAY:
                still_in.discard(seat)
            case Happened.DROPPED:
                still_in.discard(seat)
                for other in still_in:
                    sizes[other] += sizes[seat] / len(still_in)
    counts = [len(cards) for cards in memory.known]
    for seat in view.yet_to_play:
        counts[seat] = max(1, counts[seat])
    held = len(memory.unseen) + sum(len(memory.known[seat]) for seat in view.others_in)
    while sum(counts[seat] for seat in view.others_in) < held:
        counts[max(view.others_in, key=lambda seat: sizes[seat] - counts[seat])] += 1
    return tuple(counts)
