"""The facts that speak for a card, weightiest first. `static/js/coach/merits.js` follows it."""

from collections.abc import Iterator

from games.bots.reasons.claims import Reason, Why
from games.bots.reasons.forcing import forced_loss, forced_win
from games.bots.reasons.situation import Situation, above, below
from games.engine import Card
from games.engine.cards import of_suit, rank_of, suit_of


def merits(now: Situation, card: Card) -> Iterator[Reason]:
    view = now.view
    is_shoot_out = view.rules.shoot_out and view.lead_was_drawn and len(view.others_in) == 1
    if is_shoot_out and now.is_tochoo(card):
        yield Reason(Why.SHOOTS_OUT, card, view.others_in[0])
    if view.first_trick:
        yield Reason(Why.FIRST_TRICK, card)
        return
    yield from _of_a_lost_game(now, card)
    yield from _of_stranding(now, card)
    if now.is_tochoo(card):
        yield from _of_a_tochoo(now, card)
    elif now.is_exposed(card):
        yield from _of_being_highest(now, card)
    else:
        yield from _of_a_safe_card(now, card)


def _of_a_lost_game(now: Situation, card: Card) -> Iterator[Reason]:
    longest = 0
    for each in now.view.playable:
        if not (forced := forced_loss(now, each)):
            return
        longest = max(longest, forced.tricks)
    yield Reason(Why.NO_WAY_OUT, card, now.rival, count=longest)


def _of_stranding(now: Situation, card: Card) -> Iterator[Reason]:
    theirs, rest = now.rivals_hand, now.rest(card)
    if now.rival is None or not rest or not now.has_pickups:
        return
    if now.top and now.is_tochoo(card):
        theirs += (now.top.card, card)
    elif now.is_highest(card):
        return
    if theirs and not any(of_suit(rest, suit_of(each)) for each in theirs):
        yield Reason(Why.LEAVES_STRANDED, card, now.rival)


def _of_winning(now: Situation, card: Card) -> Iterator[Reason]:
    if forced := forced_win(now, card):
        yield Reason(Why.GETS_AWAY, card, now.rival, count=forced.tricks)


def _of_a_tochoo(now: Situation, card: Card) -> Iterator[Reason]:
    assert now.top
    if now.rival is not None and now.has_pickups:
        lowest = below(card, now.view.hand)[:1]
        if lowest and not of_suit(now.rivals_hand, suit_of(card)):
            yield Reason(Why.MAKES_AN_EXIT, card, now.rival, lowest[0])
    yield from _of_winning(now, card)
    yield from _of_shedding(now, card)
    if now.has_pickups and rank_of(card) == max(map(rank_of, now.view.hand)):
        yield Reason(Why.SHEDS_THE_HIGHEST, card, now.top.seat)
    yield from _of_keeping_an_exit(now, card)
    if now.has_pickups and below(card, now.view.hand) and not above(card, now.view.hand):
        yield Reason(Why.SHEDS_ITS_BEST, card, now.top.seat)


def _of_a_safe_card(now: Situation, card: Card) -> Iterator[Reason]:
    yield from _of_winning(now, card)
    if not now.top or now.is_highest(card):
        if now.top and not now.waiting:
            yield Reason(Why.LAST_TO_PLAY, card)
    else:
        top = now.top.card
        if now.has_pickups and (void := now.lacking(card, now.waiting)) is not None:
            yield Reason(Why.DUCKS_A_VOID, card, void, top)
        ducks = below(top, now.view.hand)
        if len(ducks) > 1 and card == ducks[-1]:
            yield Reason(Why.HIGHEST_DUCK, card, other=top)
        yield Reason(Why.DUCKS, card, other=top)
    yield from _of_shedding(now, card)


def _of_being_highest(now: Situation, card: Card) -> Iterator[Reason]:
    view, out = now.view, now.out(card)
    if (beater := now.sure_beater(card)) is not None:
        yield Reason(Why.MUST_BE_BEATEN, card, beater)
    yield from _of_winning(now, card)
    if (void := now.sure_tochoo(card)) is not None:
        if all(now.sure_tochoo(each) == void for each in view.playable) and view.trick:
            yield Reason(Why.CANNOT_ESCAPE, card, void)
        elif void == now.waiting[0] and _outlasts_the_trick(now, void):
            yield Reason(Why.FETCHES_A_CARD, card, void)
        return
    if now.all_follow(card):
        theirs = of_suit(now.rivals_hand, suit_of(card))
        if len(theirs) == 1:
            yield Reason(Why.DRAWS_OUT, card, now.rival, theirs[0])
        yield from _of_keeping_an_exit(now, card)
        seat, *later = now.waiting
        yield Reason(Why.ALL_FOLLOW, card) if later else Reason(Why.MUST_FOLLOW, card, seat)
    is_clear = now.lacking(card, now.waiting) is None
    for other in reversed(view.playable) if is_clear else ():
        if (void := now.lacking(other, now.waiting)) is not None:
            yield Reason(Why.AVOIDS_A_VOID, card, void, other)
            break
    if out and not below(card, out):
        yield Reason(Why.LOWEST_OUT, card, count=len(out))
    yield from _of_emptying_a_suit(now, card)
    if now.top and all(map(now.is_highest, view.playable)) and card == view.playable[-1]:
        yield Reason(Why.CANNOT_DUCK, card, other=now.top.card)
    if is_clear and out and len(out) >= 2 * len(now.waiting):
        yield Reason(Why.NO_VOID_SHOWN, card, count=len(out))


def _outlasts_the_trick(now: Situation, void: int) -> bool:
    """Whether anyone else is sure to hold a card after the tochoo of `void`."""
    counts = now.view.counts
    return len(now.waiting) > 1 or (counts[void] if counts else len(now.seats[void].known)) > 1


def _of_emptying_a_suit(now: Situation, card: Card) -> Iterator[Reason]:
    rest = now.rest(card)
    may_be_led = now.is_tochoo(card) or bool(now.out(card))
    if rest and may_be_led and not of_suit(rest, suit_of(card)):
        yield Reason(Why.LAST_OF_SUIT, card)


def _of_shedding(now: Situation, card: Card) -> Iterator[Reason]:
    yield from _of_emptying_a_suit(now, card)
    # Whoever picks up this trick will hold the suit.
    picker = now.top.seat if now.top else None
    others = [seat for seat in now.view.others_in if seat != picker and now.seats[seat].possible]
    if (void := now.lacking(card, others)) is not None:
        yield Reason(Why.SHEDS_A_RISK, card, void)
    if not any(above(card, holding.possible) for holding in now.seats.values()):
        yield Reason(Why.SHEDS_THE_TOP, card)


def _of_keeping_an_exit(now: Situation, card: Card) -> Iterator[Reason]:
    kept = [each for each in now.exits(now.rest(card)) if suit_of(each) != suit_of(card)]
    if kept:
        yield Reason(Why.KEEPS_AN_EXIT, card, now.rival, kept[0])


def standing(now: Situation, card: Card) -> Iterator[Reason]:
    """Where the card ranks in its suit, which can be said of nearly any."""
    if out := now.out(card):
        higher = len(above(card, out))
        yield Reason(Why.BEATEN_BY, card, count=higher, against=len(out) - higher)


def merits_of_taking(now: Situation) -> Iterator[Reason]:
    view = now.view
    seat = view.others_in[0]
    theirs = now.seats[seat]
    for card in view.hand:
        if suit_of(card) in theirs.lacks:
            yield Reason(Why.TAKES_A_VOID, card, seat)
    for card in sorted(theirs.known, key=rank_of):
        if above(card, view.hand) and not below(card, view.hand):
            yield Reason(Why.TAKES_A_LOW_CARD, card, seat)
    if view.counts:
        yield Reason(Why.TAKES_FEW, seat=seat, count=view.counts[seat])
