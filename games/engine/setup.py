"""How a game begins: a whole deal, or a position after the first trick."""

from collections import Counter
from dataclasses import dataclass

from games.engine.cards import ACE_OF_SPADES, PACK, Cards, in_pack_order
from games.engine.flaws import Fault, Flaw, FlawError
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.state import State


class ImpossibleDealError(FlawError):
    pass


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules
    hands: tuple[Cards, ...]
    leader: int


def ace_holder(hands: tuple[Cards, ...]) -> int:
    return next(seat for seat, hand in enumerate(hands) if ACE_OF_SPADES in hand)


def check_table_size(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ImpossibleDealError(
            f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} hands, not {players}",
            Flaw(Fault.TABLE_SIZE, players),
        )


def start(setup: Setup) -> State:
    hands = setup.hands
    check_table_size(len(hands))
    held = Counter(card for hand in hands for card in hand)
    if repeated := [card for card, times in held.items() if times > 1]:
        raise ImpossibleDealError(
            f"{repeated[0]} is dealt more than once", Flaw(Fault.REPEATED_CARD, repeated[0])
        )
    if () in hands:
        seat = hands.index(())
        raise ImpossibleDealError(f"seat {seat} has no cards", Flaw(Fault.EMPTY_HAND, seat=seat))
    if not 0 <= setup.leader < len(hands):
        raise ImpossibleDealError(
            f"the leader must be a seat from 0 to {len(hands) - 1}", Flaw(Fault.LEADER)
        )
    discards = tuple(card for card in PACK if card not in held)
    if not discards:
        _check_whole_deal(setup)
    return State(
        rules=setup.rules,
        hands=tuple(in_pack_order(hand) for hand in hands),
        discards=discards,
        leader=setup.leader,
        turn=setup.leader,
        first_trick=not discards,
        draws=(0,) * len(hands),
    )


def _check_whole_deal(setup: Setup) -> None:
    sizes = [len(hand) for hand in setup.hands]
    if max(sizes) - min(sizes) > 1:
        raise ImpossibleDealError(
            f"a whole pack cannot be dealt into hands of {sizes} cards", Flaw(Fault.UNEVEN_DEAL)
        )
    holder = ace_holder(setup.hands)
    if not setup.rules.hide_ace and setup.leader != holder:
        raise ImpossibleDealError(
            f"seat {holder} holds the Ace of Spades, so it must be the leader",
            Flaw(Fault.ACE_MUST_LEAD, seat=holder),
        )
