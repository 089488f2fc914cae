"""From tickets to proposed tables to dealt games. Everything here runs inside `locked_queue`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from statistics import mean

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import TakeCards
from games.engine.chance import SYSTEM_RANDOM
from games.models import Proposal, QueueLock, Room, Ticket
from games.ratings import matching, skill
from games.ratings.matching import TABLE_SIZE, Seeker
from games.rooms import hosting, membership, opening

# A hidden tab's timers may fire only once a minute.
_UNSEEN_FOR = timedelta(seconds=75)


@contextmanager
def locked_queue() -> Iterator[None]:
    with transaction.atomic():
        QueueLock.objects.select_for_update().get_or_create(pk=1)
        yield


def sweep() -> None:
    if not Ticket.objects.exists():
        return
    with locked_queue():
        now = timezone.now()
        for proposal in Proposal.objects.filter(expires_at__lte=now):
            proposal.tickets.filter(confirmed=False).delete()
            dissolve(proposal)
        Ticket.objects.filter(proposal=None, seen_at__lt=now - _UNSEEN_FOR).delete()
        propose_tables()


def discard(ticket: Ticket) -> None:
    if ticket.proposal:
        dissolve(ticket.proposal)
    ticket.delete()


def dissolve(proposal: Proposal) -> None:
    """Everyone at it goes back to the place in the queue that they had."""
    proposal.tickets.update(confirmed=False)
    proposal.delete()


def propose_tables() -> None:
    waiting = list(Ticket.objects.filter(proposal=None))
    for seconds in {ticket.turn_seconds for ticket in waiting}:
        _propose_among([ticket for ticket in waiting if ticket.turn_seconds == seconds], seconds)


def _propose_among(tickets: list[Ticket], seconds: int) -> None:
    now = timezone.now()
    free = {t.pk: Seeker(t.pk, t.points, (now - t.joined_at).total_seconds()) for t in tickets}

    def propose(table: Sequence[Seeker]) -> Proposal:
        proposal = Proposal.objects.create(expires_at=now + timedelta(seconds=seconds))
        Ticket.objects.filter(pk__in=[free.pop(s.id).id for s in table]).update(proposal=proposal)
        return proposal

    for table in matching.full_tables(list(free.values())):
        propose(table)
    for ticket in tickets:
        if ticket.wants_bots and ticket.pk in free:
            willing = [free[t.pk] for t in tickets if t.pk in free and t.wants_bots is not False]
            table = matching.table_around(free[ticket.pk], willing)
            proposal = propose(table)
            # The request is also the confirmation, but only while it is fresh: it is used once.
            Ticket.objects.filter(pk=ticket.pk).update(confirmed=True, wants_bots=None)
            deal_if_confirmed(proposal)


def deal_if_confirmed(proposal: Proposal) -> None:
    tickets = list(proposal.tickets.select_related("user"))
    if not all(ticket.confirmed for ticket in tickets):
        return
    bots = skill.bots_near(mean(ticket.points for ticket in tickets), TABLE_SIZE - len(tickets))
    room = Room(
        name=_("Ranked game"),
        is_ranked=True,
        seats=TABLE_SIZE,
        take_cards=TakeCards.OFF,
        turn_seconds=tickets[0].turn_seconds,
        allow_spectators=False,
    )
    sitters: list[Ticket | str] = [*tickets, *bots]
    with opening.new_table(room) as table:
        for sitter in SYSTEM_RANDOM.sample(sitters, TABLE_SIZE):
            if isinstance(sitter, Ticket):
                membership.add_person(table, sitter.user)
            else:
                membership.add_bot(table, sitter)
        hosting.deal_next_game(table)
    proposal.tickets.all().delete()
    proposal.delete()
