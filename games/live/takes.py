"""Rule 15: Take Cards pressed during a trick waits for its end. Only its player is told."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop

from games.display.sentences import sentence
from games.engine import Action, Move, Refusal, TakeCards, refusal_of
from games.errors import RefusedError
from games.live.table import ChangingTable, Deal, Notice
from games.tableview.messages import message

ONLY_TOO_EARLY = (Refusal.TAKE_BETWEEN_TRICKS, Refusal.DRAWN_CARD_WAITING, Refusal.DRAW_FIRST)
NOTICES = {
    "queued": gettext_noop("You will take the cards when this trick ends."),
    "cancelled": gettext_noop("You will not take the cards."),
    "lapsed": gettext_noop("The cards could no longer be taken when the trick ended."),
}


def must_wait(deal: Deal, refusal: Refusal | None) -> bool:
    allowed = deal.state.rules.take_cards is TakeCards.FREE and len(deal.state.still_in) > 2
    return allowed and refusal in ONLY_TOO_EARLY


def queue(table: ChangingTable, deal: Deal, seat: int) -> None:
    if not deal.has_queued_take(seat):
        deal.game.queued_takes.append([seat, deal.state.clockwise_from(seat)[0]])
        deal.game.save(update_fields=["queued_takes"])
        _tell(table, deal, seat, NOTICES["queued"], inline=False)


def cancel(table: ChangingTable, deal: Deal, seat: int) -> None:
    if not deal.has_queued_take(seat):
        raise RefusedError(sentence(message("reply.not_queued")))
    unqueue(deal, seat)
    _tell(table, deal, seat, NOTICES["cancelled"], inline=False)


def unqueue(deal: Deal, seat: int) -> None:
    deal.game.queued_takes = [take for take in deal.game.queued_takes if take[0] != seat]
    deal.game.save(update_fields=["queued_takes"])


def due(table: ChangingTable, deal: Deal) -> Iterator[Move]:
    """Empties the queue as a trick ends. Each take is judged after the one before is made."""
    waiting, deal.game.queued_takes = deal.game.queued_takes, []
    for seat, giver in waiting:
        take = Move(seat, Action.TAKE)
        # If the hand that they chose has gone, they did not ask for the next one.
        if refusal_of(deal.state, take) is None and deal.state.is_in(giver):
            yield take
        elif deal.state.is_in(seat):
            _tell(table, deal, seat, NOTICES["lapsed"], inline=True)


def _tell(table: ChangingTable, deal: Deal, seat: int, wording: str, *, inline: bool) -> None:
    if member := table.find(deal.players[seat].user_id or 0):
        table.notices.append(Notice(wording, only_for=member, inline=inline))
