"""What the ranked queue tells pages: that its own page is out of date, and that a table waits."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Sanction, User
from accounts.queries import built_once
from games.live.play import games_may_start
from games.models import Game, Player, Rating, Ticket
from games.news.calls import Call
from games.news.subjects import States, Subject, Watches, people_among, version_of
from games.ranked import queue

_SHOWN = ("pk", "turn_seconds", "points", "people_only", "setback", "proposal", "confirmed")


def _read(watches: Watches) -> States:
    people = {watch: user for watch, user in people_among(watches).items() if not user.is_guest}
    shared, own = _the_queue(), _standing_of(set(people.values()))
    return {watch: version_of(shared, own[user.pk]) for watch, user in people.items()}


def _the_queue() -> str:
    shown = Ticket.objects.values_list(*_SHOWN)
    present = Ticket.objects.present().values_list("pk")
    offered_bots = Ticket.objects.filter(joined_at__lte=queue.offered_bots_if_joined_by())
    is_open = games_may_start()
    return version_of(is_open, list(shown), list(present), offered_bots.count())


def _standing_of(users: set[User]) -> dict[int, list[object]]:
    """All else that a person's page depends on."""
    now, seats = timezone.now(), Player.objects.filter(user__in=users)
    unrated = seats.filter(game__awaits_rating=True)
    blocks = Block.objects.filter(blocker__in=users).values_list("blocker").annotate(Count("pk"))
    facts: dict[int, list[object]] = defaultdict(list)
    for rows in (
        Rating.objects.filter(user__in=users).values_list("user", "games", "points"),
        unrated.values_list("user", "game", "leaving", "dropped", "member__left_at"),
        Sanction.objects.in_force(*queue.BARRING).filter(user__in=users).values_list("user", "pk"),
        blocks,
        seats.filter(queue.lately_called_off()).values_list("user", "game"),
    ):
        for user_id, *row in rows:
            facts[user_id].append(row)
    lately = Q(game__is_ranked=True, game__finished_at__gte=now - queue.LONGEST_WAIT)
    quitters = set(seats.filter(lately, queue.QUIT).values_list("user", flat=True))
    for user in users:
        if user.pk in quitters and (until := queue.may_queue_from(user)):
            facts[user.pk].append((until - now) // timedelta(minutes=1))
    return facts


QUEUE = Subject("queue", _read, seconds=1, attend=queue.attend)


@built_once
def _tickets_of(user_ids: Collection[int]) -> QuerySet[Ticket]:
    return Ticket.objects.filter(user__in=user_ids)


@built_once
def _ranked_seats_of(user_ids: Collection[int]) -> QuerySet[Player, Any]:
    # As a join, SQLite would go through every game that they have ever played.
    running = Game.objects.filter(awaits_rating=True, finished_at=None)
    seats = Player.objects.filter(user__in=user_ids, game__in=running, leaving=False)
    return seats.filter(dropped=False).values_list("user", "game__room__code", "is_on_the_way")


def calls_to(user_ids: Collection[int]) -> Iterator[tuple[int, Call | None]]:
    page = reverse("ranked")
    for ticket in _tickets_of(user_ids):
        yield ticket.pk, None
        if ticket.proposal_id and not ticket.confirmed:
            text = _("A ranked table is ready, and needs you to confirm.")
            yield ticket.pk, Call(page, text, _("Go to the queue"), takes=False, told_on=page)
    for user_id, code, is_on_the_way in _ranked_seats_of(user_ids):
        url, text = reverse("room", args=[code]), _("Your ranked game is being played.")
        yield user_id, Call(url, text, _("Go to your table"), takes=is_on_the_way, told_on=page)
