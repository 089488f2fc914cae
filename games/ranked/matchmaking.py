"""From tickets to proposed tables to dealt games. Everything here runs inside `locked_queue`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from statistics import mean

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Switches, User
from games.bots.roster import VERSIONS
from games.engine import TakeCards
from games.engine.chance import SYSTEM_RANDOM
from games.live.anchors import anchors
from games.models import Proposal, QueueLock, Room, Ticket
from games.ratings import matching, skill
from games.ratings.matching import TABLE_SIZE, Seeker
from games.rooms import hosting, membership, opening

# Long enough for a look at another app, which stops a phone's page altogether.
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
    proposal.tickets.update(confirmed=False, let_down=True)
    proposal.delete()


def keep_apart(one: User, other: User) -> None:
    with locked_queue():
        if shared := Proposal.objects.filter(tickets__user=one).filter(tickets__user=other).first():
            dissolve(shared)


def propose_tables() -> None:
    if not Switches.current().new_games_allowed:
        return
    waiting = list(Ticket.objects.filter(proposal=None).prefetch_related("user__blocks"))
    for seconds in {ticket.turn_seconds for ticket in waiting}:
        seekers = [_seeker(ticket) for ticket in waiting if ticket.turn_seconds == seconds]
        for table in matching.full_tables(seekers):
            _propose(table, seconds)


def propose_with_bots(asker: Ticket) -> None:
    """Asking is that person's confirmation. Others in range are asked as for any table."""
    willing = Ticket.objects.filter(
        proposal=None, turn_seconds=asker.turn_seconds, people_only=False
    )
    others = [
        _seeker(ticket) for ticket in willing.exclude(pk=asker.pk).prefetch_related("user__blocks")
    ]
    proposal = _propose(matching.table_around(_seeker(asker), others), asker.turn_seconds)
    proposal.tickets.filter(pk=asker.pk).update(confirmed=True)
    deal_if_confirmed(proposal)


def _seeker(ticket: Ticket) -> Seeker:
    waited = (timezone.now() - ticket.joined_at).total_seconds()
    blocks = frozenset(block.blocked_id for block in ticket.user.blocks.all())
    return Seeker(ticket.pk, ticket.points, waited, blocks)


def _propose(table: Sequence[Seeker], seconds: int) -> Proposal:
    proposal = Proposal.objects.create(expires_at=timezone.now() + timedelta(seconds=seconds))
    Ticket.objects.filter(pk__in=[seeker.id for seeker in table]).update(proposal=proposal)
    return proposal


def deal_if_confirmed(proposal: Proposal) -> None:
    tickets = list(proposal.tickets.select_related("user"))
    if not all(ticket.confirmed for ticket in tickets):
        return
    points = mean(ticket.points for ticket in tickets)
    able = {bot: mu for bot, mu in anchors().items() if bot in VERSIONS}
    bots = skill.bots_near(points, TABLE_SIZE - len(tickets), able)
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
