"""The queue as one person sees it. Reading it changes nothing, and needs no request."""

from dataclasses import dataclass, field
from math import ceil

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.errors import RefusedError
from games.live.play import check_games_may_start
from games.live.table import read_table
from games.models import Rating, Ticket
from games.models.queue import BY_EAR_SECONDS
from games.ranked import matchmaking, queue
from games.ranked.subjects import QUEUE
from games.ratings.matching import TABLE_SIZE

MAX_LISTED = 30


@dataclass
class QueueState:
    rating: Rating
    ticket: Ticket | None
    waiting: list[Ticket]
    version: str
    # Why they cannot join, or cannot be dealt a game.
    obstacle: str = ""
    # Of their unfinished game, if they have not left its room, and whether they still hold cards.
    table_url: str = ""
    is_playing: bool = False
    # Their ranked games that have ended, with a result or without.
    games_ended: int = 0
    # Why their last game had no result: "missed" by them, by "another", or "stopped" by staff.
    called_off: str = ""
    offers_bots: bool = False
    # The others at the table that is proposed, or that calling for bots would propose.
    companions: list[Ticket] = field(default_factory=list)
    seconds_left: int = 0

    @property
    def bots(self) -> int:
        return TABLE_SIZE - self.people

    @property
    def people(self) -> int:
        return 1 + len(self.companions)

    @property
    def confirmed(self) -> int:
        return sum(ticket.confirmed for ticket in (self.ticket, *self.companions) if ticket)

    @property
    def is_by_ear(self) -> bool:
        return self.ticket is not None and self.ticket.turn_seconds == BY_EAR_SECONDS

    @property
    def left_out(self) -> list[Ticket]:
        """Those who are listed, but whom calling for bots would not ask."""
        seated = (self.ticket, *self.companions)
        return [other for other in self.waiting if other not in seated and not other.proposal_id]


def state_for(user: User) -> QueueState:
    version = QUEUE.state_for(user)
    # The ticket first: if it has just become a game, that game is then sure to be found.
    ticket = Ticket.objects.select_related("proposal", "user").filter(user=user).first()
    rating = Rating.objects.filter(user=user).first() or Rating()
    state = QueueState(rating, ticket, _listed_for(user), version)
    state.games_ended = user.seats.filter(
        game__is_ranked=True, game__finished_at__isnull=False
    ).count()
    try:
        if ticket:
            check_games_may_start()
        else:
            queue.check_may_queue(user)
    except RefusedError as refusal:
        state.obstacle = str(refusal)
    if ticket is None:
        _note_unfinished_game(state, user)
        state.called_off = _why_called_off(user)
    elif proposal := ticket.proposal:
        state.companions = list(proposal.tickets.exclude(user=user).select_related("user"))
        state.seconds_left = max(0, ceil((proposal.expires_at - timezone.now()).total_seconds()))
    elif queue.bots_are_on_offer(ticket) and not state.obstacle:
        state.offers_bots, state.companions = True, matchmaking.companions_of(ticket)
    return state


def _listed_for(user: User) -> list[Ticket]:
    """Someone who is listed and yet never asked would give a block away."""
    kept_apart = Q(user__blocks__blocked=user) | Q(user__blocked_by__blocker=user)
    return list(Ticket.objects.present().exclude(kept_apart).select_related("user")[:MAX_LISTED])


def _note_unfinished_game(state: QueueState, user: User) -> None:
    if room := queue.current_ranked_room(user):
        table = read_table(room.pk)
        if member := table.find(user.pk):
            state.table_url = room.get_absolute_url()
            state.is_playing = table.deal is not None and table.deal.still_plays(member)


def _why_called_off(user: User) -> str:
    last = user.seats.filter(game__is_ranked=True).order_by("game").last()
    if last is None or not user.seats.filter(queue.lately_called_off(), pk=last.pk).exists():
        return ""
    if last.is_no_show:
        return "missed"
    return "another" if last.game.players.filter(is_no_show=True).exists() else "stopped"
