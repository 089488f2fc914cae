"""When the console's pages are out of date. Each asks who may look, as its page does."""

from collections.abc import Callable

from django.db.models import Count, Max

from accounts.models import Sanction, User
from games.models import Game, Member, Report, Room
from games.moderation import authority, cases
from games.news.subjects import States, Subject, Watches, people_among, version_of


def _for_each(version_for: Callable[[User, str], str | None]) -> Callable[[Watches], States]:
    """Staff are few, and each sees a different part."""

    def read(watches: Watches) -> States:
        return {w: version_for(user, w.key) for w, user in people_among(watches).items()}

    return read


def _cases(actor: User, key: str) -> str | None:
    if not actor.moderates:
        return None
    visible = cases.visible_to(actor)
    waiting = visible.filter(resolved_at=None).annotate(Count("reports")).order_by("pk")
    return version_of(
        list(waiting.values_list("pk", "handler", "reports__count")),
        visible.aggregate(Max("resolved_at")),
        list(Sanction.objects.under_appeal().exclude(user=actor).values_list("pk")),
    )


def _rooms(actor: User, key: str) -> str | None:
    if (rooms := authority.rooms_of(actor)) is None:
        return None
    rooms = rooms.filter(closed_at=None, is_asleep=False)
    present = Member.objects.filter(room__in=rooms, left_at=None)
    running = Game.objects.filter(room__in=rooms, finished_at=None)
    reports = Report.objects.filter(case__in=cases.visible_to(actor), case__resolved_at=None)
    return version_of(
        list(rooms.order_by("pk").values_list("pk", "name", "is_locked", "is_public")),
        present.aggregate(Count("pk"), Max("pk")),
        list(running.order_by("pk").values_list("pk", "paused_at")),
        reports.aggregate(Count("pk"), Max("pk")) if actor.moderates else None,
    )


def version_of_room(room: Room) -> str:
    return f"{room.version}.{room.messages.aggregate(last=Max('id'))['last']}"


def _room(actor: User, code: str) -> str | None:
    rooms = authority.rooms_of(actor)
    room = None if rooms is None else rooms.filter(code=code).first()
    return version_of_room(room) if room else None


CASES = Subject("cases", _for_each(_cases))
ROOMS = Subject("rooms", _for_each(_rooms), seconds=5)
ROOM = Subject("room", _for_each(_room), seconds=1)
