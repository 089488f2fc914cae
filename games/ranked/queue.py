"""What a person does in the ranked queue."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import SanctionKind, User
from games.display.sanctions import in_words
from games.errors import RefusedError
from games.live.play import check_games_may_start
from games.models import Rating, Room, Ticket
from games.ranked import matchmaking
from games.ranked.matchmaking import locked_queue
from games.ratings.matching import TABLE_SIZE

BARRING = (SanctionKind.RANKED, SanctionKind.CHEAT, SanctionKind.SUSPENSION)
QUITS_REMEMBERED = timedelta(days=7)
# By the number of ranked games dropped in that time. One may be bad luck.
_MINUTES_AFTER_QUITS = (0, 0, 5, 15, 60, 240, 1440)


def current_ranked_room(user: User) -> Room | None:
    return Room.objects.filter(games__awaits_rating=True, games__players__user=user).first()


def may_queue_from(user: User) -> datetime | None:
    """When the wait for repeated quitting ends, if it has not yet."""
    recent = user.seats.filter(
        dropped=True, game__is_ranked=True, game__finished_at__gte=timezone.now() - QUITS_REMEMBERED
    )
    times = [at for at in recent.values_list("game__finished_at", flat=True) if at]
    if not times:
        return None
    minutes = _MINUTES_AFTER_QUITS[min(len(times), len(_MINUTES_AFTER_QUITS) - 1)]
    until = max(times) + timedelta(minutes=minutes)
    return until if until > timezone.now() else None


def join(user: User, turn_seconds: int) -> None:
    if user.is_guest:
        raise RefusedError(_("Ranked games need an account."))
    with locked_queue():
        check_games_may_start()
        if sanction := user.sanctions.in_force(*BARRING).first():
            raise RefusedError(
                _("You may not play ranked games. %(sanction)s") % {"sanction": in_words(sanction)}
            )
        if current_ranked_room(user):
            raise RefusedError(_("Your last ranked game is still being played."))
        if until := may_queue_from(user):
            minutes = -((timezone.now() - until) // timedelta(minutes=1))
            wording = ngettext(
                "You have dropped out of several ranked games. You can queue in %(n)d minute.",
                "You have dropped out of several ranked games. You can queue in %(n)d minutes.",
                minutes,
            )
            raise RefusedError(wording % {"n": minutes})
        if ticket := Ticket.objects.filter(user=user).first():
            if ticket.turn_seconds == turn_seconds:
                return
            matchmaking.discard(ticket)
        rating = Rating.objects.get_or_create(user=user)[0]
        Ticket.objects.create(
            user=user,
            turn_seconds=turn_seconds,
            points=rating.points,
            is_provisional=rating.is_provisional,
        )
        matchmaking.propose_tables()


def leave(user: User) -> None:
    with locked_queue():
        if ticket := Ticket.objects.filter(user=user).first():
            matchmaking.discard(ticket)


def check_in(user: User) -> Ticket | None:
    """Their ticket, kept alive by their page asking for it."""
    Ticket.objects.filter(user=user).update(seen_at=timezone.now())
    return Ticket.objects.select_related("proposal").filter(user=user).first()


def bots_are_on_offer(ticket: Ticket) -> bool:
    waited = timezone.now() - ticket.joined_at
    return waited >= timedelta(seconds=settings.BOTS_OFFERED_AFTER_SECONDS)


def fill_with_bots(user: User) -> None:
    with locked_queue():
        ticket = _ticket_of(user)
        if not bots_are_on_offer(ticket):
            raise RefusedError(_("Wait a little longer for people first."))
        # A table of people may have been proposed while the request was on its way.
        if ticket.proposal is None:
            matchmaking.propose_with_bots(ticket)


def wait_for_people(user: User) -> None:
    """Turn down a table that has bots, and keep one's place."""
    with locked_queue():
        ticket = _ticket_of(user)
        if ticket.proposal and ticket.proposal.tickets.count() < TABLE_SIZE:
            matchmaking.dissolve(ticket.proposal)
        Ticket.objects.filter(user=user).update(people_only=True, let_down=False)


def confirm(user: User) -> None:
    with locked_queue():
        proposal = _ticket_of(user).proposal
        if proposal is None:
            raise RefusedError(_("That table fell through. You have kept your place in the queue."))
        Ticket.objects.filter(user=user).update(confirmed=True)
        matchmaking.deal_if_confirmed(proposal)


def _ticket_of(user: User) -> Ticket:
    if ticket := Ticket.objects.filter(user=user).first():
        return ticket
    raise RefusedError(_("You are no longer in the queue."))
