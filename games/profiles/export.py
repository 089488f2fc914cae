"""Everything that the site holds about one person, a piece at a time."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count, F, Q

from accounts.export import account_data
from accounts.models import User
from games.coach import personal_data as reviews
from games.live.tally import LOST
from games.models import ChatMessage, Player
from games.replays.access import finished_games
from games.replays.records import record_of

_BATCH = 100


def record_lines(user: User) -> Iterator[str]:
    return (f"{_json(record)}\n" for record in _records(user))


def all_data(user: User) -> Iterator[str]:
    """One JSON object. Its games come last, so that they need not all be in memory."""
    head = account_data(user) | {
        "rating_changes": list(
            user.rating_changes.order_by("games").values(
                "played_at",
                "points",
                "gain",
                "mu",
                "sigma",
                "is_by_order",
                game=F("player__game__key"),
            )
        ),
        **reviews.exported(user),
        "rooms": _rooms(user),
        "chat": list(
            ChatMessage.objects.filter(author__user=user).values("room__name", "sent_at", "text")
        ),
    }
    yield _json(head).removesuffix("}") + ', "games": ['
    for index, record in enumerate(_records(user)):
        yield ("," if index else "") + "\n" + _json(record)
    yield "]}\n"


def _rooms(user: User) -> list[dict[str, Any]]:
    seats = Player.objects.filter(member__user=user, place__isnull=False).order_by()
    counts = seats.values_list("member").annotate(Count("pk"), losses=Count("pk", filter=LOST))
    played = {member_id: (games, losses) for member_id, games, losses in counts}
    rooms = []
    for row in user.memberships.select_related("room"):
        games, losses = played.get(row.pk, (0, 0))
        names = {"room__name": row.room.name, "name": row.name}
        rooms.append(names | {"games_played": games, "losses": losses, "left_at": row.left_at})
    return rooms


def _records(user: User) -> Iterator[dict[str, Any]]:
    games = finished_games().filter(Q(pk__in=user.seats.values("game")) | Q(uploader=user))
    last_id = 0
    # Batches by id, since a cursor cannot be held open while a slow phone downloads.
    while batch := list(
        games.filter(pk__gt=last_id).order_by("pk").prefetch_related("players")[:_BATCH]
    ):
        yield from map(record_of, batch)
        last_id = batch[-1].pk


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
