"""What a seat can be sure of: the cards that have gone, and what each other hand holds and lacks.

Unlike a bot's `Memory`, it must never be wrong. `static/js/coach/knowledge.js` follows it.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.engine import Card, Event, FirstDiscard, Happened, Rules, SeatView
from games.engine.cards import ACE_OF_SPADES, PACK, SPADES, SUITS, Cards, of_suit, rank_of, suit_of
from games.engine.rules import MAX_PLAYERS

# Where a card may be is a set of bits: one for each seat, and one for the thrown-away cards.
# A card on the table has none.
_PILE = 1 << MAX_PLAYERS
_PLAYS = (Happened.LED, Happened.PLAYED, Happened.TOCHOO)
_THROWS = (Happened.WON_TRICK, Happened.STALEMATE)
_HIGHEST_LOW_RANK = 10


@dataclass(frozen=True, slots=True)
class Holding:
    """Another hand holds every `known` card, and none but `possible` ones, which include those."""

    known: Cards
    possible: Cards

    @property
    def lacks(self) -> tuple[str, ...]:
        return tuple(suit for suit in SUITS if not of_suit(self.possible, suit))

    @property
    def is_whole(self) -> bool:
        return self.known == self.possible


@dataclass(frozen=True, slots=True)
class Knowledge:
    """`gone` were thrown away, though if `is_blurred` another player may have drawn one unseen.
    `out` are in other hands for certain. `seats` has the others still in, in the order of play."""

    gone: Cards
    is_blurred: bool
    out: Cards
    seats: Mapping[int, Holding]

    def all_out(self, suit: str) -> Cards | None:
        """Every card of the suit in other hands, or None if some may be thrown away instead."""
        possible = {card for held in self.seats.values() for card in of_suit(held.possible, suit)}
        out = of_suit(self.out, suit)
        return out if len(out) == len(possible) else None


def knowledge_of(view: SeatView, history: Sequence[Event]) -> Knowledge:
    """`history` is every event since the start, which may be a position as well as a deal."""
    thrown = _thrown_away(history)
    pile_size = sum(len(e.cards) for e in history if e.kind in _THROWS) - sum(view.draws)
    is_whole_pack = _began_with_a_deal(view, history, pile_size)
    places = _follow(view, history, is_whole_pack=is_whole_pack)
    gone = tuple(card for card in PACK if card in thrown and card not in view.hand)
    if view.outcome:
        return Knowledge(gone, len(gone) > pile_size, (), {})

    start = 0 if view.seat is None else view.seat + 1
    in_order = ((start + step) % view.players for step in range(view.players))
    others = [seat for seat in in_order if seat not in (view.seat, *view.away, *view.dropped)]
    elsewhere = _bits(others) | _PILE
    places = {c: at & elsewhere for c, at in places.items() if at and c not in view.hand}
    if view.counts:
        sizes = {1 << seat: view.counts[seat] for seat in others}
        _rule_out_by_size(places, sizes | {_PILE: len(places) - sum(sizes.values())})
    elif is_whole_pack and len(gone) == pile_size:
        places |= dict.fromkeys(gone, _PILE)
    return Knowledge(
        gone,
        any(places[card] != _PILE for card in gone),
        tuple(card for card, at in places.items() if not at & _PILE),
        {
            seat: Holding(
                tuple(card for card, at in places.items() if at == 1 << seat),
                tuple(card for card, at in places.items() if at & 1 << seat),
            )
            for seat in others
        },
    )


def _bits(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def _thrown_away(history: Sequence[Event]) -> set[Card]:
    thrown: set[Card] = set()
    for event in history:
        if event.kind in _THROWS:
            thrown.update(event.cards)
        elif event.kind in _PLAYS:
            thrown.difference_update(event.cards)
    return thrown


def _began_with_a_deal(view: SeatView, history: Sequence[Event], pile_size: int) -> bool:
    """Otherwise some cards were thrown away before the start, and nobody saw which."""
    if view.counts:
        return sum(view.counts) + len(view.trick) + pile_size == len(PACK)
    lead = next((event.cards for event in history if event.kind is Happened.LED), None)
    if lead is None or view.last_trick is None:
        return view.first_trick
    return view.rules.hide_ace or lead == (ACE_OF_SPADES,)


def _follow(view: SeatView, history: Sequence[Event], *, is_whole_pack: bool) -> dict[Card, int]:
    """Where each card may be, from what the whole table saw."""
    still_in = _bits(range(view.players))
    places = dict.fromkeys(PACK, still_in if is_whole_pack else still_in | _PILE)
    is_first_trick, led, drawer = is_whole_pack, "", None
    just_thrown: Cards = ()

    def move(seat: int, to: int, cards: Iterable[Card] = PACK) -> None:
        for card in cards:
            if places[card] & 1 << seat:
                places[card] = places[card] & ~(1 << seat) | to

    for event in history:
        seat = event.seat
        match event.kind:
            case Happened.LED | Happened.PLAYED | Happened.TOCHOO:
                (card,) = event.cards
                led = suit_of(card) if event.kind is Happened.LED else led
                if seat == drawer:
                    move(seat, 0)
                elif is_first_trick:
                    move(seat, 0, _denied_by_first_card(view.rules, event, led))
                elif event.kind is Happened.TOCHOO:
                    move(seat, 0, of_suit(PACK, led))
                places[card], drawer = 0, None
            case Happened.WON_TRICK | Happened.STALEMATE:
                places |= dict.fromkeys(event.cards, _PILE)
                is_first_trick, just_thrown = False, event.cards
            case Happened.PICKED_UP:
                places |= dict.fromkeys(event.cards, 1 << seat)
            case Happened.HAS_POWER:
                move(seat, 0)
            case Happened.DREW:
                drawer = seat
                for card in PACK:
                    if places[card] & _PILE and card not in just_thrown:
                        places[card] |= 1 << seat
            case Happened.TOOK_HAND if event.other is not None:
                move(event.other, 1 << seat)
            case Happened.GOT_AWAY:
                still_in &= ~(1 << seat)
                move(seat, 0)
            case Happened.DROPPED:
                still_in &= ~(1 << seat)
                move(seat, still_in)
    if view.first_trick and not view.trick and not view.rules.hide_ace:
        places[ACE_OF_SPADES] = 1 << view.leader
    return places


def _denied_by_first_card(rules: Rules, event: Event, led: str) -> Cards:
    """The cards that the first trick's rules would have made its player choose instead."""
    (card,) = event.cards
    if suit_of(card) == SPADES:
        return ()
    denied = of_suit(PACK, SPADES)
    if event.kind is Happened.PLAYED:
        if suit_of(card) == led:
            return denied
        denied += of_suit(PACK, led)
    if rules.hide_ace and rank_of(card) > _HIGHEST_LOW_RANK:
        denied += tuple(other for other in PACK if rank_of(other) <= _HIGHEST_LOW_RANK)
    elif not rules.hide_ace and rules.first_discard is FirstDiscard.HIGHEST:
        denied += tuple(other for other in PACK if rank_of(other) > rank_of(card))
    return denied


def _rule_out_by_size(places: dict[Card, int], sizes: Mapping[int, int]) -> None:
    """If some hands are filled by the cards that can be nowhere else, they hold no others."""
    groups = [(0, 0)]
    for place, size in sizes.items():
        groups += [(group | place, room + size) for group, room in groups]
    alike = Counter(places.values())
    for group, room in groups:
        if room == sum(count for at, count in alike.items() if not at & ~group):
            places |= {card: at & ~group for card, at in places.items() if at & ~group}
            alike = Counter(places.values())
