"""From tickets to proposed tables to dealt games. Everything here runs inside `locked_queue`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from statistics import mean

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Switches, User
from games import waits
from games.bots.roster import VERSIONS
from games.engine import TakeCards
from games.engine.chance import SYSTEM_RANDOM
from games.live import capacity, one_clock
from games.live.anchors import anchors
from games.live.holdups import unless_stuck
from games.live.play import games_may_start
from games.models import Proposal, QueueLock, Room, Ticket
from games.models.queue import RESERVE_SECONDS, Setback
from games.news.subjects import changed
from games.ranked import warming_up
from games.ratings import matching, skill
from games.ratings.matching import TABLE_SIZE, Seeker
from games.rooms import hosting, membership, opening

# Long enough for a look at another app, which stops a phone's page altogether.
_PLACE_KEPT = timedelta(seconds=75)
# A page that is reloaded has been left too, and its table should not fall through for that.
_RELOAD = timedelta(seconds=5)


@contextmanager
def locked_queue() -> Iterator[None]:
    with transaction.atomic():
        with waits.for_row(QueueLock):
            QueueLock.objects.select_for_update().get_or_create(pk=1)
        yield


def sweep() -> None:
    if not Ticket.objects.exists():
        return
    with locked_queue():
        for proposal in Proposal.objects.all():
            with unless_stuck():  # A deal ends its players' practice, in rooms of their own.
                _settle(proposal)
        Ticket.objects.filter(proposal=None, seen_at__lt=timezone.now() - _PLACE_KEPT).delete()
        propose_tables()


def _settle(proposal: Proposal) -> None:
    tickets = Ticket.objects.filter(proposal=proposal)
    gone = list(tickets.exclude(pk__in=tickets.present(_RELOAD)).values_list("pk", flat=True))
    if not Switches.current().new_games_allowed:
        dissolve(proposal, Setback.UNSTATED)
    elif gone:
        dissolve(proposal, Setback.LEFT)
        Ticket.objects.filter(pk__in=gone).update(setback=Setback.MISSED)
    elif proposal.expires_at <= timezone.now() and tickets.filter(confirmed=False).exists():
        if capacity.is_site_full():  # It may have been the site that was late.
            dissolve(proposal, Setback.UNSTATED)
            return
        tickets.filter(confirmed=False).delete()
        dissolve(proposal, Setback.UNCONFIRMED)
    else:
        deal_if_confirmed(proposal)


def discard(ticket: Ticket) -> None:
    if ticket.proposal:
        dissolve(ticket.proposal, Setback.LEFT)
    ticket.delete()


def dissolve(proposal: Proposal, setback: Setback) -> None:
    """Everyone at it goes back to the place in the queue that they had."""
    proposal.tickets.update(confirmed=False, setback=setback)
    proposal.delete()


def keep_apart(one: User, other: User) -> None:
    with locked_queue():
        if shared := Proposal.objects.filter(tickets__user=one).filter(tickets__user=other).first():
            dissolve(shared, Setback.UNSTATED)


def propose_tables() -> None:
    if not games_may_start():
        return
    waiting = list(_free_tickets())
    for seconds in {ticket.turn_seconds for ticket in waiting}:
        seekers = [_seeker(ticket) for ticket in waiting if ticket.turn_seconds == seconds]
        for table in matching.full_tables(seekers):
            _propose([seeker.id for seeker in table], seconds)


def companions_of(asker: Ticket) -> list[Ticket]:
    """Who is asked if `asker` calls for bots. A person of any rating comes before a bot.

    It only reads, so it needs no lock.
    """
    willing = _free_tickets().filter(turn_seconds=asker.turn_seconds, people_only=False)
    others = {ticket.pk: ticket for ticket in willing.exclude(pk=asker.pk)}
    seekers = [_seeker(ticket) for ticket in others.values()]
    _asker, *chosen = matching.table_around(_seeker(asker), seekers, matching.has_no_blocks)
    return [others[seeker.id] for seeker in chosen]


def propose_with_bots(asker: Ticket, companions: Sequence[Ticket]) -> Proposal:
    return _propose([ticket.pk for ticket in (asker, *companions)], asker.turn_seconds)


def _free_tickets() -> QuerySet[Ticket]:
    free = Ticket.objects.present().filter(proposal=None)
    return free.select_related("user").prefetch_related("user__blocks")


def _seeker(ticket: Ticket) -> Seeker:
    waited = (timezone.now() - ticket.joined_at).total_seconds()
    blocks = frozenset(block.blocked_id for block in ticket.user.blocks.all())
    return Seeker(ticket.pk, ticket.points, waited, blocks)


def _propose(user_ids: Sequence[int], seconds: int) -> Proposal:
    proposal = Proposal.objects.create(expires_at=timezone.now() + timedelta(seconds=seconds))
    Ticket.objects.filter(pk__in=user_ids).update(proposal=proposal, setback="")
    changed("queue", "calls")
    return proposal


def deal_if_confirmed(proposal: Proposal) -> None:
    """Someone who confirmed and then went is not dealt in, to lose by the clock."""
    ready = Ticket.objects.present().filter(proposal=proposal, confirmed=True)
    tickets = list(ready.select_related("user"))
    if not tickets or len(tickets) < proposal.tickets.count():
        return
    if busy := one_clock.claim([ticket.pk for ticket in tickets]):
        # Another table dealt them in while they waited. The queue's page tells them so.
        Ticket.objects.filter(pk__in=busy).delete()
        dissolve(proposal, Setback.LEFT)
        changed("queue", "calls")
        return
    points = mean(ticket.points for ticket in tickets)
    able = {bot: mu for bot, mu in anchors().items() if bot in VERSIONS}
    bots = skill.bots_near(points, TABLE_SIZE - len(tickets), able)
    room = Room(
        name=_("Ranked game"),
        kind_name="ranked",
        seats=TABLE_SIZE,
        take_cards=TakeCards.OFF,
        turn_seconds=tickets[0].turn_seconds,
        reserve_seconds=RESERVE_SECONDS,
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
    warming_up.end_for([ticket.pk for ticket in tickets])
    proposal.tickets.all().delete()
    proposal.delete()
    changed("queue", "calls")
