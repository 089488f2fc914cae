"""Making, changing and answering a call. Each takes the room's lock, so its table is redrawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from accounts.models import User
from games.display.gatherings import may_change
from games.errors import ForbiddenError, RefusedError
from games.kept.calls import telling
from games.kept.calls.subjects import GATHERING
from games.live.changes import NoChangeError, changing_table
from games.live.holdups import unless_stuck
from games.live.table import ChangingTable, Notice
from games.models import Gathering, Member, Regular, Room
from games.news.subjects import changed
from games.rooms import admission, chat, regulars

LASTS = timedelta(hours=2)
FURTHEST = timedelta(days=30)
CALLS_BY_A_PERSON = throttle.Limit("table-calls", times=6, seconds=3600)
CALLS_AT_A_ROOM = throttle.Limit("table-calls-at", times=4, seconds=3600)
ANSWERS = throttle.Limit("table-answers", times=12, seconds=600)


@contextmanager
def _as_one_of_its_people(room_id: int, user: User) -> Iterator[tuple[ChangingTable, Member]]:
    with changing_table(room_id) as table:
        member = regulars.memberships_of(user).filter(room=room_id, room__is_kept=True).first()
        if member is None:
            raise ForbiddenError(_("You are not in this room."))
        admission.check_may_play(user)
        table.room.gatherings.filter(lapses_at__lte=timezone.now()).delete()
        yield table, member
        changed(GATHERING.name)


def _check_may_call(member: Member) -> None:
    if member.is_silenced:
        raise RefusedError(_("You cannot call this table while you are silenced in it."))
    chat.check_may_speak_as(member)


def _spend(member: Member, user: User) -> None:
    throttle.spend(CALLS_BY_A_PERSON, user.pk)
    throttle.spend(CALLS_AT_A_ROOM, member.room_id)


def call_now(room_id: int, user: User) -> None:
    """If a game is gathering already, they are coming to it, and nobody is told twice."""
    with _as_one_of_its_people(room_id, user) as (table, member):
        now = timezone.now()
        if begun := table.room.gatherings.filter(starts_at__lte=now).first():
            _answer(table, member, begun, is_coming=True)
            return
        _check_may_call(member)
        _spend(member, user)
        call = table.room.gatherings.create(
            caller=user, is_for_now=True, starts_at=now, lapses_at=now + LASTS
        )
        call.answers.create(user=user, is_coming=True)
        telling.of_the_call(call, member)
        table.notices.append(Notice(gettext_noop("%(name)s has called the table."), member.name))


def call_for(room_id: int, user: User, at: datetime, *, replacing: int | None = None) -> None:
    """`replacing` is the call that their page showed. Answers to its time are asked for again."""
    with _as_one_of_its_people(room_id, user) as (table, member):
        _check_may_call(member)
        if at <= timezone.now():
            raise RefusedError(_("That time has passed. Choose a later one."))
        if at > timezone.now() + FURTHEST:
            raise RefusedError(too_far())
        _make_way(table)
        if former := table.room.gatherings.filter(is_for_now=False).first():
            if former.starts_at == at:
                _answer(table, member, former, is_coming=True)
                return
            if former.pk != replacing:
                raise RefusedError(_("A game has just been called for another time."))
            _check_may_change(member, former)
        _spend(member, user)
        if former:
            _drop(former)
        call = table.room.gatherings.create(
            caller=user, is_for_now=False, starts_at=at, lapses_at=at + LASTS, awaits_its_time=True
        )
        call.answers.create(user=user, is_coming=True)
        telling.of_the_call(call, member, was_moved=former is not None)
        wording = gettext_noop("%(name)s has set a time for a game. It is under People.")
        table.notices.append(Notice(wording, member.name))


def too_far() -> str:
    return _("Choose a time within %(days)d days.") % {"days": FURTHEST.days}


def _make_way(table: ChangingTable) -> None:
    """A call whose time has come is the call for now, and the next game can be given a time."""
    calls = table.room.gatherings
    if due := calls.filter(is_for_now=False, starts_at__lte=timezone.now()).first():
        for earlier in calls.filter(is_for_now=True):
            _drop(earlier)
        due.is_for_now, due.awaits_its_time = True, False
        due.save(update_fields=["is_for_now", "awaits_its_time"])
        telling.of_its_time(due)
        table.tell_everyone(gettext_noop("It is time for the game that was called."), inline=False)


def call_off(room_id: int, user: User, call_id: int) -> None:
    with _as_one_of_its_people(room_id, user) as (table, member):
        if (call := table.room.gatherings.filter(pk=call_id).first()) is None:
            raise NoChangeError
        _check_may_change(member, call)
        telling.of_its_calling_off(call, member)
        _drop(call)
        table.notices.append(Notice(gettext_noop("%(name)s has called off the game."), member.name))


def _check_may_change(member: Member, call: Gathering) -> None:
    callers = Member.objects.filter(room=call.room_id, user=call.caller_id)
    if not may_change(member, callers.values_list("regular", flat=True).first()):
        raise ForbiddenError(_("Only its caller, the owner or a co-host can change a call."))


def _drop(call: Gathering) -> None:
    telling.take_back(call)
    call.delete()


def answer(room_id: int, user: User, call_id: int, *, is_coming: bool) -> None:
    with _as_one_of_its_people(room_id, user) as (table, member):
        if (call := table.room.gatherings.filter(pk=call_id).first()) is None:
            raise RefusedError(_("That call has been changed, or is over."))
        _answer(table, member, call, is_coming=is_coming)


def _answer(table: ChangingTable, member: Member, call: Gathering, *, is_coming: bool) -> None:
    own = call.answers.filter(user__memberships__regular=member.regular_id).order_by("given_at")
    if (latest := own.last()) and latest.is_coming == is_coming:
        raise NoChangeError
    throttle.spend(ANSWERS, member.user_id or 0)
    given = {"is_coming": is_coming, "given_at": timezone.now()}
    call.answers.update_or_create(user_id=member.user_id or 0, defaults=given)
    coming, not_coming = gettext_noop("%(name)s is coming."), gettext_noop("%(name)s cannot come.")
    table.notices.append(Notice(coming if is_coming else not_coming, member.name))


def forget(regular: Regular) -> None:
    """Under the room's lock, when someone stops being one of its people."""
    users = [member.user_id or 0 for member in regular.members.all()]
    for call in Gathering.objects.filter(room=regular.room_id):
        if call.caller_id in users:
            _drop(call)
        else:
            telling.take_back(call, users)
            call.answers.filter(user__in=users).delete()
    changed(GATHERING.name)


def drop_all(room: Room) -> None:
    """Under its lock, when it closes or stops being kept."""
    for call in room.gatherings.all():
        _drop(call)
        changed(GATHERING.name)


def sweep() -> None:
    """Reminds those who are coming to a call whose time has come, and clears what has lapsed."""
    now = timezone.now()
    due = Gathering.objects.filter(
        Q(awaits_its_time=True, starts_at__lte=now) | Q(lapses_at__lte=now)
    )
    for room_id in set(due.values_list("room", flat=True)):
        with unless_stuck(), changing_table(room_id) as table:
            table.room.gatherings.filter(lapses_at__lte=now).delete()
            _make_way(table)
            changed(GATHERING.name)
