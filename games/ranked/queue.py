"""What a person does in the ranked queue."""

from collections.abc import Collection
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SanctionKind, User
from games.display.sanctions import in_words
from games.errors import RefusedError
from games.live import one_clock, overdue
from games.live.play import check_games_may_start
from games.models import Proposal, Rating, Room, Ticket
from games.models.queue import Setback
from games.ranked import ledger, matchmaking, warming_up
from games.ranked.matchmaking import locked_queue
from games.ratings.matching import TABLE_SIZE

BARRING = (SanctionKind.RANKED, SanctionKind.CHEAT, SanctionKind.SUSPENSION)
QUIT = Q(dropped=True) | Q(is_no_show=True)
QUITS_REMEMBERED = timedelta(days=7)
# By the number of ranked games dropped or never reached in that time. One may be bad luck.
_MINUTES_AFTER_QUITS = (0, 0, 5, 15, 60, 240, 1440)
LONGEST_WAIT = timedelta(minutes=_MINUTES_AFTER_QUITS[-1])
# A page's last word on its socket may be read this long after its goodbye.
_ECHO = timedelta(seconds=2)
_CALLING_OFF_TOLD_FOR = timedelta(hours=1)


def current_ranked_room(user: User) -> Room | None:
    return Room.objects.filter(games__awaits_rating=True, games__players__user=user).first()


def lately_called_off() -> Q:
    """Seats in ranked games that ended with no result, of which the queue's page still tells."""
    since = timezone.now() - _CALLING_OFF_TOLD_FOR
    return Q(game__is_ranked=True, game__is_aborted=True, game__finished_at__gte=since)


def may_queue_from(user: User) -> datetime | None:
    """When the wait for repeated quitting ends, if it has not yet."""
    recent = user.seats.filter(
        QUIT,
        game__is_ranked=True,
        game__finished_at__gte=timezone.now() - QUITS_REMEMBERED,
    )
    times = [at for at in recent.values_list("game__finished_at", flat=True) if at]
    if not times:
        return None
    minutes = _MINUTES_AFTER_QUITS[min(len(times), len(_MINUTES_AFTER_QUITS) - 1)]
    until = max(times) + timedelta(minutes=minutes)
    return until if until > timezone.now() else None


def check_may_queue(user: User) -> None:
    if user.is_guest:
        raise RefusedError(_("Ranked games need an account."))
    check_games_may_start()
    if sanction := user.sanctions.in_force(*BARRING).first():
        raise RefusedError(
            _("You may not play ranked games. %(sanction)s") % {"sanction": in_words(sanction)}
        )
    if current_ranked_room(user):
        raise RefusedError(
            _("Your last ranked game is still being played. You can queue again when it ends.")
        )
    if one_clock.on_the_clock([user.pk]):
        raise RefusedError(_("You are playing a timed game. Finish it or leave it first."))
    if until := may_queue_from(user):
        raise RefusedError(_wait_in_words(until))


def _wait_in_words(until: datetime) -> str:
    minutes = ceil((until - timezone.now()) / timedelta(minutes=1))
    if minutes > 120:
        hours = round(minutes / 60)
        return ngettext(
            "You have quit or missed several ranked games. You can queue in about %(n)d hour.",
            "You have quit or missed several ranked games. You can queue in about %(n)d hours.",
            hours,
        ) % {"n": hours}
    return ngettext(
        "You have quit or missed several ranked games. You can queue in %(n)d minute.",
        "You have quit or missed several ranked games. You can queue in %(n)d minutes.",
        minutes,
    ) % {"n": minutes}


def wind_up_last_game(user: User) -> None:
    """Someone who has come to the queue waits neither for bots nor for their new rating."""
    if room := current_ranked_room(user):
        overdue.finish_if_unwatched(room.pk, turned_away=user.pk)
        ledger.rate_game_in(room.pk)


def join(user: User, turn_seconds: int) -> None:
    """Changing from one queue to the other keeps the time already waited."""
    wind_up_last_game(user)
    with locked_queue():
        check_may_queue(user)
        check_in(user)
        joined_at = timezone.now()
        if ticket := Ticket.objects.filter(user=user).first():
            if ticket.turn_seconds == turn_seconds:
                return
            joined_at = ticket.joined_at
            matchmaking.discard(ticket)
        rating = Rating.objects.get_or_create(user=user)[0]
        Ticket.objects.create(
            user=user,
            turn_seconds=turn_seconds,
            points=rating.points,
            is_provisional=rating.is_provisional,
            joined_at=joined_at,
        )
        matchmaking.propose_tables()


def leave(user: User) -> None:
    with locked_queue():
        if ticket := Ticket.objects.filter(user=user).first():
            matchmaking.discard(ticket)


def leave_on_signing_out(user: User | None, **kwargs: Any) -> None:
    if user and Ticket.objects.filter(user=user).exists():
        leave(user)


def check_in(user: User) -> None:
    """Their page is open."""
    Ticket.objects.filter(user=user).update(seen_at=timezone.now(), left_page_at=None)


def attend(user_ids: Collection[int]) -> None:
    """Their pages are answering on their sockets."""
    if not user_ids:
        return
    now = timezone.now()
    here = Ticket.objects.filter(user__in=user_ids).exclude(left_page_at__gt=now - _ECHO)
    with transaction.atomic():
        # Outside the queue's lock, waiting for one row while holding another could deadlock.
        free = here.select_for_update(skip_locked=True).order_by()
        Ticket.objects.filter(pk__in=free).update(seen_at=now, left_page_at=None)


def step_away(user: User) -> None:
    """Their page has closed. They keep their place for a while, unlisted and asked to no table."""
    Ticket.objects.filter(user=user).update(left_page_at=timezone.now())


def offered_bots_if_joined_by() -> datetime:
    return timezone.now() - timedelta(seconds=settings.BOTS_OFFERED_AFTER_SECONDS)


def bots_are_on_offer(ticket: Ticket) -> bool:
    return ticket.joined_at <= offered_bots_if_joined_by()


def fill_with_bots(user: User, expected: Collection[str] = ()) -> None:
    """Asking is also confirming. `expected` has the ids of those whom the page named."""
    with locked_queue():
        ticket = _ticket_of(user)
        check_games_may_start()
        if not bots_are_on_offer(ticket):
            raise RefusedError(_("Wait a little longer for people first."))
        # A table may have been proposed while the request was on its way.
        if ticket.proposal and not _has_bots(ticket.proposal):
            return
        proposal = ticket.proposal or matchmaking.propose_with_bots(
            ticket, matchmaking.companions_of(ticket)
        )
        if not set(expected) <= {str(other.pk) for other in proposal.tickets.all()}:
            raise RefusedError(_("The people waiting have just changed. Look, and choose again."))
        Ticket.objects.filter(user=user).update(confirmed=True, people_only=False)
        matchmaking.deal_if_confirmed(proposal)


def wait_for_people(user: User) -> None:
    """Turn down a table that has bots, and keep one's place."""
    with locked_queue():
        ticket = _ticket_of(user)
        if ticket.proposal and _has_bots(ticket.proposal):
            matchmaking.dissolve(ticket.proposal, Setback.DECLINED)
        Ticket.objects.filter(user=user).update(people_only=True, setback="")


def accept_bots(user: User) -> None:
    with locked_queue():
        Ticket.objects.filter(pk=_ticket_of(user).pk).update(people_only=False)


def confirm(user: User) -> None:
    with locked_queue():
        proposal = _ticket_of(user).proposal
        if proposal is None:
            raise RefusedError(_("That table fell through. You have kept your place in the queue."))
        Ticket.objects.filter(user=user).update(confirmed=True)
        matchmaking.deal_if_confirmed(proposal)


def practise(user: User) -> Room | None:
    """None if a table has been proposed meanwhile, which they must answer first."""
    with locked_queue():
        return None if _ticket_of(user).proposal else warming_up.begin(user)


def _has_bots(proposal: Proposal) -> bool:
    return proposal.tickets.count() < TABLE_SIZE


def _ticket_of(user: User) -> Ticket:
    check_in(user)
    if ticket := Ticket.objects.filter(user=user).first():
        return ticket
    raise RefusedError(_("You are no longer in the queue."))
