"""Who is connected.

Whichever web process holds a socket of a member keeps their `seen_at` fresh. Going offline is
that time growing old, so a reload, a second tab or a dead process needs no case of its own.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts.queries import built_once
from games.kinds import KINDS
from games.live import arrivals, comings, holdups, outages, standing_in
from games.live.changes import changing_table
from games.live.rows import update_row
from games.live.table import ChangingTable, LiveTable, Notice, read_table
from games.models import Holdup, Member, Parting
from games.rooms import membership

# Long enough to send the invitation from another app on a phone.
HOST_HANDOVER = timedelta(seconds=90)


def arrive(room_id: int, user_id: int) -> LiveTable:
    """A socket of theirs has opened. Unless that is news to the room, it takes no lock."""
    if _offline_at_a_first_table(room_id, user_id):
        return _come_back(room_id, user_id)
    table = read_table(room_id)
    member = table.member(user_id)
    if table.room.parent_id:
        version = table.room.home.version
        # They are in the room itself too. If that is news, it changes this table as well.
        if arrive(table.room.parent_id, user_id).room.version != version:
            table = read_table(room_id)
            member = table.member(user_id)
    is_news = (
        member.missed_handover
        or membership.name_due(table, member) != member.name
        or table.is_on_the_way(member)
        or standing_in.may_wake(table)
    )
    still_online = Member.objects.filter(pk=member.pk, online=True)
    if not is_news and still_online.update(seen_at=timezone.now()):
        return table
    return _come_back(room_id, user_id)


@built_once
def _offline_at_a_first_table(room_id: int, user_id: int) -> QuerySet[Member, int]:
    own = Member.objects.filter(room=room_id, user=user_id, left_at=None)
    return own.filter(online=False, stands_for=None).values_list("pk", flat=True)


def _come_back(room_id: int, user_id: int) -> LiveTable:
    with changing_table(room_id) as table:
        comings.expect(table)
        member = table.member(user_id)
        table.newly_connected = None if member.online else member
        mark_present(table, member)
        arrivals.note_arrival(table, member)
        standing_in.wake(table)
    return table


def mark_present(table: ChangingTable, member: Member) -> None:
    was_online = member.online
    member.online, member.seen_at = True, timezone.now()
    update_row(member, ("online", "seen_at"))
    membership.refresh_name(table, member)
    if member.missed_handover:
        membership.tell_of_missed_handover(table, member)
    if not was_online:
        table.notices.append(Notice(gettext_noop("%(name)s is back."), member.name))


def note_language(room_id: int, user_id: int, language: str) -> None:
    """Whatever is sent to them from now on is in the language of the page that they have opened."""
    with holdups.unless_stuck(seconds=2), changing_table(room_id) as table:
        comings.expect(table)
        if member := table.find(user_id):
            for each in table.on_the_phone_of(member):
                each.language = language
                each.save(update_fields=["language"])


def sweep() -> None:
    uptime = outages.Uptime()
    if (up_until := uptime.for_anyone()) is None:
        return
    silent = _people().filter(_is_silent(uptime, up_until), online=True)
    for room_id in _rooms_of(silent.exclude(room__in=Holdup.objects.values("pk"))):
        with holdups.unless_stuck(noting=room_id):
            _mark_offline(room_id, silent)
    someone_online = Exists(_people().filter(room=OuterRef("room"), online=True))
    gone_hosts = _people().filter(
        someone_online, is_host=True, online=False, seen_at__lt=up_until - HOST_HANDOVER
    )
    for room_id in _rooms_of(gone_hosts):
        with holdups.unless_stuck():
            _replace_offline_host(room_id)


def _is_silent(uptime: outages.Uptime, up_until: datetime) -> Q:
    """Each is judged by the time for which their own web process was running."""
    allowed = timedelta(seconds=settings.OFFLINE_AFTER_SECONDS)
    is_silent = Q(seen_at__lt=up_until - allowed)
    for process in ("", *uptime.webs):
        is_silent &= ~Q(process=process, seen_at__gte=(uptime.on(process) or up_until) - allowed)
    return is_silent


def release_absent_members() -> None:
    """People long offline leave, and the last to leave closes the room."""
    now, is_long_gone = timezone.now(), Q()
    for name, kind in KINDS.items():
        is_long_gone |= Q(room__kind_name=name, seen_at__lt=now - kind.keeps_the_absent_for)
    for room_id in _rooms_of(_people().filter(is_long_gone, online=False)):
        with holdups.unless_stuck(), changing_table(room_id) as table:
            comings.expect(table)
            absent_since = now - table.room.kind.keeps_the_absent_for
            for person in table.people:
                if not person.online and person.seen_at < absent_since:
                    membership.depart(table, person, Parting.ABSENCE)


def _mark_offline(room_id: int, silent: QuerySet[Member]) -> None:
    with changing_table(room_id) as table:
        comings.expect(table)
        gone = set(silent.filter(room=room_id).values_list("pk", flat=True))
        for person in (each for each in table.people if each.pk in gone):
            # Asked of the row itself, which a socket freshens without the room's lock.
            if silent.filter(pk=person.pk).update(online=False):
                person.online = False
                membership.tell_host_of_absence(table, person)


def _replace_offline_host(room_id: int) -> None:
    with changing_table(room_id) as table:
        if table.host and not table.host.online and (heir := membership.best_host(table)).online:
            membership.make_host(table, heir)


def _people() -> QuerySet[Member]:
    return Member.objects.filter(left_at=None, bot="", is_remote=False)


def _rooms_of(members: QuerySet[Member]) -> set[int]:
    return set(members.values_list("room_id", flat=True))
