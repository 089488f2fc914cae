"""A person's lines in the records of kept rooms: exported, and left nameless with their account."""

from typing import Any

from django.db.models import Count, F

from accounts.models import User
from games.live import tally
from games.models import Member, Player, Regular


def export(user: User, **kwargs: Any) -> dict[str, Any]:
    seats = Player.objects.filter(
        member__regular__in=user.memberships.values("regular"),
        member__regular__room__is_kept=True,
        place__isnull=False,
    )
    lines = seats.values("member__regular", room=F("member__regular__room__name")).annotate(
        games=Count("game", distinct=True), losses=Count("game", distinct=True, filter=tally.LOST)
    )
    return {"room_records": list(lines.order_by("room").values("room", "games", "losses"))}


def erase(user: User, **kwargs: Any) -> None:
    """The line stays, or someone else would become the loser of a month that is over.

    The guests' rows on it are the same person, and may carry the same name.
    """
    lines = Regular.objects.filter(members__user=user)
    Member.objects.filter(regular__in=lines, user__is_guest=True).exclude(left_at=None).update(
        name=""
    )
    lines.exclude(members__name__gt="").update(has_left=True)
