"""Everything that the site holds about one person, a piece at a time."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count, F, QuerySet

from accounts.export import account_data
from accounts.models import User
from accounts.queries import built_once
from games.coach import personal_data as reviews
from games.live.tally import LOST
from games.models import ChatMessage, Game, Player
from games.replays.access import finished_games
from games.replays.records import records_of

_BATCH = 32


def record_lines(user: User) -> Iterator[str]:
    return ("\n".join(records) + "\n" for records in _batches(user))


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
    for index, records in enumerate(_batches(user)):
        yield ("," if index else "") + "\n" + ",\n".join(records)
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


def _batches(user: User) -> Iterator[list[str]]:
    """Of records as JSON. No cursor stays open from one to the next, so any thread may make it."""
    played = user.seats.order_by().values_list("game", flat=True)
    ids = sorted({*played, *user.uploads.values_list("pk", flat=True)})
    for start in range(0, len(ids), _BATCH):
        if records := [*map(_json, records_of(_finished_among(ids[start : start + _BATCH])))]:
            yield records


@built_once
def _finished_among(game_ids: list[int]) -> QuerySet[Game]:
    return finished_games().filter(pk__in=game_ids).order_by("pk")


def _json(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
