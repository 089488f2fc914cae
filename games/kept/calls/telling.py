"""Who is told of a call, and in what words. They are made when read, so none outlives its truth."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Switches
from games.display.names import isolated
from games.live.gatherings import calls_at
from games.models import Gathering, Member, Room
from games.notifications.kinds import Arguments, NotificationKind, Rate, Words, time_in_words
from games.notifications.telling import notify, withdraw
from games.rooms.regulars import MOST_LISTED, barred, blocked_by_the_owner


def _when(moment: datetime) -> str:
    day = formats.date_format(timezone.localtime(moment), "j F")
    return f"{day}, {time_in_words(moment)}"


def _of_a_call(told: Arguments) -> Words | None:
    if (room := Room.objects.filter(pk=told["room"], is_kept=True).first()) is None:
        return None
    names = room.members.filter(pk=told["by"]).exclude(name="").values_list("name", flat=True)
    if (name := names.first()) is None:
        return None
    wording = {
        "now": _("%(name)s is calling everyone to “%(room)s” for a game now."),
        "later": _("%(name)s has called a game at “%(room)s”: %(time)s. Are you coming?"),
        "moved": _("%(name)s has moved the game at “%(room)s” to %(time)s. Are you coming?"),
        "off": _("%(name)s has called off the game at “%(room)s”."),
    }[told["news"]]
    time = _when(datetime.fromisoformat(told["at"]))
    blanks = {"name": isolated(name), "room": isolated(room.title), "time": time}
    return Words(wording % blanks, reverse("kept_people", args=[told["code"]]))


def _of_its_time(told: Arguments) -> Words | None:
    if (room := Room.objects.filter(pk=told["room"], is_kept=True).first()) is None:
        return None
    sentence = _("It is time for the game at “%(room)s”.") % {"room": isolated(room.title)}
    return Words(sentence, reverse("room", args=[told["code"]]))


CALLED = NotificationKind(
    "table_called",
    gettext_lazy("Someone calls me to a table"),
    _of_a_call,
    lasts=timedelta(hours=2),
    rate=Rate(6, timedelta(hours=6)),
)
ITS_TIME = NotificationKind(
    "table_time",
    gettext_lazy("It is time for a game that I am coming to"),
    _of_its_time,
    lasts=timedelta(hours=1),
    rate=Rate(4, timedelta(hours=1)),
)


def _key(call: Gathering) -> str:
    return f"{call.pk}:{call.called_at.timestamp()}"


def _facts(call: Gathering) -> dict[str, object]:
    """The code is today's, so that whoever is later removed does not learn a new one."""
    return {"room": call.room_id, "code": call.room.code, "at": call.starts_at.isoformat()}


def _welcome(room: Room, also: Q) -> list[int]:
    """The users of those of its people who could come in now, the latest seen first."""
    members = room.members.filter(also, regular__has_left=False, regular__is_banned=False)
    members = members.filter(~barred(), ~blocked_by_the_owner())
    if room.accounts_only or not Switches.current().guests_allowed:
        members = members.filter(user__is_guest=False)
    # Each may have come in several browsers.
    return list(members.order_by("-seen_at").values_list("user", flat=True)[: 3 * MOST_LISTED])


def _unblocked(room: Room, sender: Member) -> Q:
    """A block holds either way, and for every browser that either person has come in."""
    own = room.members.filter(regular=sender.regular_id).values("user")
    blocks = Q(user__blocks__blocked__in=own) | Q(user__blocked_by__blocker__in=own)
    apart = room.members.filter(blocks, regular__isnull=False).values("regular")
    return ~Q(regular=sender.regular_id) & ~Q(regular__in=apart)


def _not_at_the_table(room: Room) -> Q:
    here = room.members.filter(left_at=None, online=True, regular__isnull=False)
    return ~Q(regular__in=here.values("regular"))


def _coming(call: Gathering) -> Q:
    shown = (each for each in calls_at(call.room) if each.id == call.pk)
    return Q(regular__in=[person.regular_id for each in shown for person in each.coming])


def of_the_call(call: Gathering, sender: Member, *, was_moved: bool = False) -> None:
    wanted = _unblocked(call.room, sender)
    if call.is_for_now:
        wanted &= _not_at_the_table(call.room)
    news = "now" if call.is_for_now else "moved" if was_moved else "later"
    told = _facts(call) | {"by": sender.pk, "news": news}
    readers = _welcome(call.room, wanted)
    notify(readers, CALLED, _key(call), told, by=sender.user, until=call.lapses_at)


def of_its_calling_off(call: Gathering, sender: Member) -> None:
    """Only those who were coming need to know."""
    readers = _welcome(call.room, _unblocked(call.room, sender) & _coming(call))
    told = _facts(call) | {"by": sender.pk, "news": "off"}
    notify(readers, CALLED, f"{_key(call)}:off", told, by=sender.user, until=call.lapses_at)


def of_its_time(call: Gathering) -> None:
    readers = _welcome(call.room, _coming(call) & _not_at_the_table(call.room))
    notify(readers, ITS_TIME, _key(call), _facts(call))


def take_back(call: Gathering, users: list[int] | None = None) -> None:
    for kind in (CALLED, ITS_TIME):
        withdraw(kind, _key(call), users)
