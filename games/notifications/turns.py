"""Telling someone who is not looking that it is their turn. A sweep finds them, not a move."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.display.names import isolated
from games.engine import Phase
from games.models import (
    Cause,
    Game,
    Member,
    Notification,
    Player,
    PushSubscription,
    Room,
    StoredMove,
)
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words
from games.notifications.telling import notify, withdraw_all_but

# A reload hides the page too, as does a glance at another app.
GLANCE = timedelta(seconds=3)


def _words(told: Arguments) -> Words | None:
    if (room := Room.objects.filter(code=told["room"]).first()) is None:
        return None
    sentence = _("%(room)s: it is your turn.") % {"room": isolated(room.home.title)}
    return Words(sentence, room.get_absolute_url())


YOUR_TURN = NotificationKind(
    "turn",
    gettext_lazy("My turn, while I am away from the table"),
    _words,
    lasts=timedelta(minutes=30),
    rate=Rate(12, timedelta(hours=1)),
)


class _Turn(NamedTuple):
    user_id: int
    # The same for all of one absence, so that they are told once and not at each trick.
    key: str
    code: str
    deadline: datetime | None


def sweep() -> None:
    turns = list(_turns_of_the_absent())
    withdraw_all_but(YOUR_TURN, {(turn.key, turn.user_id) for turn in turns})
    known = Notification.objects.filter(kind=YOUR_TURN.name, key__in=[turn.key for turn in turns])
    told = set(known.values_list("key", flat=True))
    for turn in turns:
        if turn.key not in told:
            notify([turn.user_id], YOUR_TURN, turn.key, {"room": turn.code}, until=turn.deadline)


def _turns_of_the_absent() -> Iterator[_Turn]:
    now = timezone.now()
    people = Player.objects.filter(bot="", is_remote=False, leaving=False)
    # Alone with bots and no clock, one pauses by looking away.
    has_company = Exists(people.filter(game=OuterRef("game")).exclude(pk=OuterRef("pk")))
    hidden = PushSubscription.objects.filter(
        user=OuterRef("member__user"),
        looked_away_from=OuterRef("game__room__code"),
        looked_away_at__gte=OuterRef("game__room__evening_began_at"),
        looked_away_at__lte=now - GLANCE,
    )
    looking_away = PushSubscription.objects.filter(looked_away_at__isnull=False).values("user")
    absent = Member.objects.filter(Q(online=False) | Q(user__in=looking_away), left_at=None, bot="")
    seats = (
        people.filter(
            Q(game__deadline__gt=now) | Q(has_company, game__deadline=None),
            # As a subquery, so that the database starts from these and not from every seat ever.
            game__in=Game.objects.filter(finished_at=None, room__in=absent.values("room")),
            member__isnull=False,
            game__paused_at=None,
            game__resumes_at__lte=now,
            has_stand_in=False,
            member__left_at=None,
        )
        .annotate(
            hidden_at=Subquery(hidden.order_by("-looked_away_at").values("looked_away_at")[:1])
        )
        .filter(Q(member__online=False) | Q(hidden_at__isnull=False))
        .select_related("game__room", "member")
        .order_by()
    )
    for player in seats:
        game, member = player.game, player.member
        state = game.snapshot
        if state["turn"] != player.seat or state["phase"] in (Phase.DRAW, Phase.OVER):
            continue
        assert member is not None
        assert game.room is not None
        is_hidden = player.hidden_at and not _has_played_since(player, player.hidden_at)
        if member.user_id and (is_hidden or not member.online):
            since = player.hidden_at if is_hidden else member.seen_at
            key = f"{member.pk}.{int(since.timestamp())}"
            yield _Turn(member.user_id, key, game.room.code, game.deadline)


def _has_played_since(player: Player, moment: datetime) -> bool:
    """Then they are at the table on another device, or this one's word of their return was lost."""
    own = StoredMove.objects.filter(game=player.game_id, seat=player.seat, cause=Cause.CHOICE)
    return own.filter(made_at__gt=moment + GLANCE).exists()
