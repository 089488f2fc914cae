"""Results that players send in from the hall, and what organisers do with them."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.errors import RefusedError
from tournaments.events import results
from tournaments.events.acting import changing, check_running, organising, table_in
from tournaments.events.lineups import lineup_of
from tournaments.events.lock import note
from tournaments.formats.scoring import bears_out
from tournaments.models import Deed, Event, Result, SentResult, Status, Verdict

MOST_WAITING_FOR_A_GAME = 16


def waiting_in(event: Event) -> QuerySet[SentResult]:
    """Oldest first, so that a new one moves no button from under a finger."""
    if event.status != Status.RUNNING:
        return SentResult.objects.none()
    settled = Result.objects.filter(table=OuterRef("table"), number=OuterRef("number"))
    return SentResult.objects.filter(
        ~Exists(settled), table__round__event=event, verdict=Verdict.WAITING
    )


def send(
    event_id: int,
    sender_id: int,
    table_id: int,
    number: int,
    order: list[int | None],
    *,
    lineup: str,
    phone: str,
) -> None:
    """It takes the place of any that this person has waiting from this phone."""
    with changing(event_id) as event:
        table = table_in(event, table_id)
        if event.is_online:
            raise RefusedError(_("Online, results come from the games."))
        if results.result_of(event, table, number):
            raise RefusedError(
                _("This game already has a result. If it is wrong, tell an organiser.")
            )
        check_running(event)
        players = results.players_of(table, None)
        results.check_lineup(players, lineup)
        if sender_id not in players:
            raise RefusedError(_("Only someone at this table can send its result."))
        finishes = results.finishes_from(event, table, players, order)
        waiting = waiting_in(event).filter(table=table, number=number)
        own = waiting.filter(sender=sender_id, phone=phone)
        if any(sent.outcome == finishes and sent.lineup == lineup for sent in own):
            return
        own.delete()
        if waiting.count() >= MOST_WAITING_FOR_A_GAME:
            wording = _("%(limit)d results are waiting for this game already. Tell an organiser.")
            raise RefusedError(wording % {"limit": MOST_WAITING_FOR_A_GAME})
        table.sent_results.create(
            number=number, finishes=finishes, lineup=lineup, sender_id=sender_id, phone=phone
        )


def confirm(
    event_id: int,
    organiser: User,
    sent_id: int,
    *,
    replaces: int | None = None,
    newest_seen: int | None = None,
) -> None:
    """`replaces` is the result on show, and `newest_seen` the last sent for that game.

    Without `newest_seen`, the organiser has been shown what stands against it, and insists.
    """
    with organising(event_id, organiser) as event:
        sent = sent_in(event, sent_id)
        table, earlier = sent.table, results.result_of(event, sent.table, sent.number)
        if earlier and bears_out(earlier.outcome.finishes, sent.outcome):
            return
        if lineup_of(results.players_of(table, earlier)) != sent.lineup:
            raise RefusedError(
                _("The players at this table have changed since that was sent. Ask them again.")
            )
        results.check_on_show(earlier, replaces)
        if newest_seen is not None:
            _check_unopposed(event, sent, newest_seen)
        results.store_result(event, organiser, table, sent.number, sent.outcome, earlier, sent)


def _check_unopposed(event: Event, sent: SentResult, newest_seen: int) -> None:
    if sent.verdict != Verdict.WAITING:
        raise results.ClashError
    unseen = waiting_in(event).filter(table=sent.table, number=sent.number, pk__gt=newest_seen)
    if any(not bears_out(sent.outcome, other.outcome) for other in unseen):
        raise RefusedError(_("A different result has just been sent for this game. Look at both."))


def turn_down(event_id: int, organiser: User, sent_id: int) -> None:
    """With it go the others that say the same, which are shown as one."""
    with organising(event_id, organiser) as event:
        sent = sent_in(event, sent_id)
        result = results.result_of(event, sent.table, sent.number)
        if result and bears_out(result.outcome.finishes, sent.outcome):
            raise results.ClashError
        for other in sent.table.sent_results.filter(number=sent.number, verdict=Verdict.WAITING):
            if (set(other.outcome), other.lineup) == (set(sent.outcome), sent.lineup):
                other.verdict = Verdict.TURNED_DOWN
                other.save()
                note(
                    event,
                    organiser,
                    Deed.TURNED_DOWN,
                    other.sender,
                    at=sent.table,
                    game=sent.number,
                )


def sent_in(event: Event, sent_id: int) -> SentResult:
    every = SentResult.objects.select_related("table__round", "sender")
    if sent := every.filter(table__round__event=event, pk=sent_id).first():
        return sent
    raise RefusedError(_("Its sender has changed that result, or the round was taken back."))
