"""What someone is told about a kept room itself: a role in it, or its coming deletion."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.display.names import isolated
from games.models import Room
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words
from games.notifications.telling import notify


def _of_a_role(told: Arguments) -> Words | None:
    holds_it = {"members__user": told["user"], "members__is_cohost": True}
    if told["owns"]:
        holds_it = {"owner": told["user"]}
    kept = Room.objects.filter(pk=told["room"], is_kept=True, closed_at=None)
    if (room := kept.filter(**holds_it).first()) is None:
        return None
    owns, helps = _("You now own the room “%(room)s”."), _("You are now a co-host of “%(room)s”.")
    sentence = (owns if told["owns"] else helps) % {"room": isolated(room.title)}
    return Words(sentence, reverse("kept_people", args=[room.code]))


def _of_disuse(told: Arguments) -> Words | None:
    unused = Room.objects.filter(is_kept=True, used_at=told["used_at"], owner=told["user"])
    if (room := unused.filter(pk=told["room"], closed_at=None).first()) is None:
        return None
    day = formats.date_format(timezone.localtime(datetime.fromisoformat(told["goes_at"])), "j F Y")
    wording = _("Your room “%(room)s” will be deleted on %(date)s, unless someone comes in first.")
    return Words(wording % {"room": isolated(room.title), "date": day}, room.get_absolute_url())


ROLE = NotificationKind(
    "room_role",
    gettext_lazy("I am made a room’s owner or co-host"),
    _of_a_role,
    lasts=timedelta(days=7),
    rate=Rate(3, timedelta(days=1)),
)
DISUSE = NotificationKind(
    "room_unused",
    gettext_lazy("A room of mine is about to be deleted"),
    _of_disuse,
    lasts=timedelta(days=30),
    rate=Rate(5, timedelta(days=1)),
)


def of_a_role(room: Room, user: User, *, by: User | None = None) -> None:
    """Once a day, however often it is given and taken away."""
    owns = room.owner_id == user.pk
    told = {"room": room.pk, "user": user.pk, "owns": owns}
    notify([user], ROLE, f"{room.pk}:{owns}:{timezone.now().date()}", told, by=by)


def of_disuse(room: Room, goes_at: datetime) -> None:
    told = {
        "room": room.pk,
        "user": room.owner_id,
        "used_at": room.used_at.isoformat(),
        "goes_at": goes_at.isoformat(),
    }
    notify([room.owner_id or 0], DISUSE, f"{room.pk}:{goes_at.date()}", told, until=goes_at)
