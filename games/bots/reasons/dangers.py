"""The facts that speak against a card, and those that set two side by side, weightiest first."""

from collections.abc import Iterator

from games.bots.reasons.claims import Reason, Why
from games.bots.reasons.forcing import forced_loss
from games.bots.reasons.situation import Situation, above, below
from games.engine import Card
from games.engine.cards import of_suit, rank_of, suit_of


def dangers(now: Situation, card: Card) -> Iterator[Reason]:
    out = now.out(card)
    if (void := now.sure_tochoo(card)) is not None:
        is_gone = out == () and now.rival is None
        yield Reason(Why.SUIT_IS_GONE, card) if is_gone else Reason(Why.SURE_PICKUP, card, void)
    if forced := forced_loss(now, card):
        if forced.reply:
            why = Why.LED_BACK if forced.reply == card else Why.LETS_AWAY
            yield Reason(why, card, now.rival, forced.reply, forced.tricks)
        elif now.is_highest(card):
            yield Reason(Why.KEEPS_THE_LEAD, card, now.rival, count=forced.tricks)
    if now.is_exposed(card) and now.sure_beater(card) is None:
        if (void := now.lacking(card, now.waiting)) is not None:
            yield Reason(Why.VOID_BEHIND, card, void)
        elif out and len(out) < len(now.waiting):
            yield Reason(Why.TOO_FEW_OUT, card, count=len(out), against=len(now.waiting))


def drawbacks_for_two(now: Situation, card: Card) -> Iterator[Reason]:
    theirs, rest = now.rivals_hand, now.rest(card)
    is_given = now.is_tochoo(card) and now.rival is not None and now.has_pickups
    if is_given and above(card, rest) and not below(card, (*rest, *theirs)):
        yield Reason(Why.GIVES_AN_EXIT, card, now.rival)
    if now.exits(now.view.hand) == (card,):
        yield Reason(Why.SPENDS_AN_EXIT, card, now.rival)
    if now.waiting and (lower := below(card, theirs)):
        yield Reason(Why.CAN_BE_DUCKED, card, now.rival, lower[-1])


def contrasts(now: Situation, better: Card, played: Card) -> Iterator[Reason]:
    def contrast(why: Why, count: int, against: int) -> Reason:
        return Reason(why, better, other=played, count=count, against=against)

    if below(better, (played,)):
        is_free = now.is_shed(better) and now.is_shed(played)
        yield Reason(Why.FREE_TO_SHED if is_free else Why.KEEPS_THE_LOWER, better, other=played)
    held, held_too = (len(of_suit(now.view.hand, suit_of(card))) for card in (better, played))
    out, out_too = now.out(better), now.out(played)
    if out is None or out_too is None:
        out = out_too = ()
    higher, higher_too = len(above(better, out)), len(above(played, out_too))
    if not now.is_shed(played) and len(out) > len(out_too):
        yield contrast(Why.SAFER_SUIT, len(out), len(out_too))
    if now.is_exposed(played) and higher > higher_too:
        yield contrast(Why.EASIER_TO_BEAT, higher, higher_too)
    if higher < higher_too:
        yield contrast(Why.HARDER_TO_LOSE, higher, higher_too)
    if held < held_too:
        yield contrast(Why.SHORTER_SUIT, held, held_too)
    if rank_of(better) > rank_of(played):
        yield Reason(Why.KEEPS_THE_LOWER, better, other=played)
    if higher > higher_too:
        yield contrast(Why.KEEPS_THE_STRONGER, higher, higher_too)
