"""Nobody is timed out, or counted as gone, for time when the site was not running for them.

The sweep and each web process leave a pulse. A deadline counts only once the sweep and its player's
process have both beaten after it. A gap starts the clocks afresh before the next pulse is stored.
"""

import hashlib
import socket
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from redis import RedisError

from accounts import disk
from accounts.caches import fleeting
from accounts.queries import Repeated
from games import waits
from games.live import holdups, pacing
from games.live.changes import NoChangeError, changing_table
from games.live.table import LiveTable
from games.models import Game, Holdup, Member, Pulse, Room

_SWEPT_AT = "swept-at"
_OUTAGE = timedelta(seconds=3)
# Starting clocks afresh is work, so a process that stays behind does it only this often.
_WHILE_BEHIND = timedelta(seconds=30)
# A process that is silent for this long, while another runs, is taken to have ended for good.
GIVEN_UP_AFTER = timedelta(minutes=2)
# One statement, so that a process that hangs is not left holding these rows. Skipping locked ones
# keeps it from deadlocking with a move that ends a game.
_SEE = Repeated(
    "UPDATE games_member SET seen_at = %s, process = COALESCE(%s, process) WHERE id = ANY(ARRAY("
    "SELECT id FROM games_member WHERE id = ANY(%s::bigint[]) FOR NO KEY UPDATE SKIP LOCKED))"
)

# Sent after an outage, for other apps to start their clocks afresh too.
site_resuming = Signal()

_this_process: str = Pulse.Source.WEB


def name_this_process(address: str) -> None:
    """By where it listens, so that one which is restarted takes up its own pulse."""
    global _this_process
    digest = hashlib.sha256(f"{socket.gethostname()} {address}".encode()).hexdigest()
    _this_process = f"web-{digest[:12]}"


class Uptime:
    """The pulses as they stand."""

    def __init__(self) -> None:
        self.webs: dict[str, datetime] = dict(Pulse.objects.values_list("source", "at"))
        self._swept_at = self.webs.pop(Pulse.Source.SWEEP, None)

    def for_everyone(self) -> datetime | None:
        return self._and_swept(min(self.webs.values(), default=None))

    def for_anyone(self) -> datetime | None:
        return self._and_swept(max(self.webs.values(), default=None))

    def for_the_well(self) -> datetime | None:
        """For everyone but those on a process that has dropped behind the others."""
        if not self.webs:
            return None
        latest = max(self.webs.values())
        return self._and_swept(min(at for at in self.webs.values() if at > latest - _OUTAGE))

    def on(self, process: str) -> datetime | None:
        """An outside bot, or someone whose socket has yet to open, has none and may be on any."""
        if not process:
            return self.for_everyone()
        return self._and_swept(self.webs[process]) if process in self.webs else self.for_anyone()

    def _and_swept(self, at: datetime | None) -> datetime | None:
        return min(at, self._swept_at) if at and self._swept_at else None


def beat(
    source: Pulse.Source, *, just_started: bool = False, caught_up_to: datetime | None = None
) -> None:
    """A web process vouches only for the time up to which it has dealt with what it was sent."""
    if not Room.objects.awake().exists():
        return  # An idle site writes nothing.
    if disk.is_full():
        return  # A move might not be stored, so this is an outage.
    name = _this_process if source == Pulse.Source.WEB else source
    now, own = timezone.now(), Pulse.objects.filter(source=name)
    at = caught_up_to or now
    if not just_started:
        # Put any further back, it would forget how lately the clocks were started afresh.
        if own.filter(at__gte=now - _OUTAGE).update(at=max(at, now - _OUTAGE)):
            return
        if at < now - _OUTAGE / 2 and own.filter(at__gte=now - _WHILE_BEHIND).exists():
            return
    others = Pulse.objects.exclude(source__in=[name, Pulse.Source.SWEEP])
    is_its_own = source == Pulse.Source.WEB and others.filter(at__gte=now - _OUTAGE).exists()
    site_resuming.send(Pulse)
    if done_at := _start_afresh(name if is_its_own else None):
        Pulse.objects.bulk_create(
            [Pulse(name, done_at)],
            update_conflicts=True,
            update_fields=["at"],
            unique_fields=["source"],
        )


def give_up_on_the_silent(uptime: Uptime) -> None:
    """Their players get a whole turn in which to reach another process."""
    for name, at in uptime.webs.items():
        if at < max(uptime.webs.values()) - GIVEN_UP_AFTER and _start_afresh(name):
            Pulse.objects.filter(source=name, at=at).delete()


def end_holdups() -> None:
    for room_id in Holdup.objects.values_list("pk", flat=True):
        with holdups.unless_stuck(), waits.for_locks(waits.GLANCE_SECONDS):
            with suppress(Room.DoesNotExist):
                _restart_clock(room_id)
            _mark_seen(_online().filter(room=room_id))
            Holdup.objects.filter(pk=room_id).delete()


def note_sweep() -> None:
    """For the health checks. An idle site has no pulse, so this goes in the cache."""
    with suppress(RedisError):
        fleeting.set(_SWEPT_AT, time.time(), 3600)


def seconds_since_sweep() -> float | None:
    with suppress(RedisError):
        if swept_at := fleeting.get(_SWEPT_AT):
            return float(time.time() - swept_at)
    return None


def known_up_until() -> datetime | None:
    """For everyone, whichever process they are on."""
    return Uptime().for_everyone()


def clock_counts_until(table: LiveTable) -> datetime | None:
    """For the seat to move."""
    if holdups.is_noted(table.room.pk):
        return None
    process, uptime = _movers_process(table), Uptime()
    return uptime.for_anyone() if process is None else uptime.on(process)


def is_in_one(table: LiveTable) -> bool:
    """Whether there is a gap for which its clock has yet to be started afresh."""
    up_until = clock_counts_until(table)
    return up_until is None or up_until < timezone.now() - _OUTAGE


def take_on(table: LiveTable, member: Member) -> None:
    """Their socket has opened here. They are owed any time that their last process lost them."""
    if member.process == _this_process:
        return
    deal = table.running
    is_on_the_clock = deal and deal.game.deadline and deal.mover.member_id == member.pk
    if is_on_the_clock and _is_silent(member.process):
        with holdups.unless_stuck(noting=table.room.pk):
            _restart_clock(table.room.pk)
    mark_here([member.pk, member.stands_for_id or member.pk])


def mark_here(member_ids: Collection[int]) -> None:
    """This process holds a socket of each."""
    _see(member_ids, _this_process)


def _is_silent(process: str) -> bool:
    return Pulse.objects.filter(source=process, at__lt=timezone.now() - _OUTAGE).exists()


def _movers_process(table: LiveTable) -> str | None:
    """None for someone who has gone offline. A remembered table may be out of date in this."""
    assert table.deal is not None
    mover = Member.objects.filter(
        Q(online=True) | Q(process=""), pk=table.deal.mover.member_id or 0
    )
    return mover.values_list("process", flat=True).first()


def _online() -> QuerySet[Member]:
    return Member.objects.filter(left_at=None, bot="", online=True)


def _mark_seen(members: QuerySet[Member]) -> None:
    _see(list(members.values_list("pk", flat=True)), None)


def _see(member_ids: Collection[int], process: str | None) -> None:
    if disk.is_full():
        return  # Nobody is judged meanwhile, and the roll call must go on.
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(_SEE, [timezone.now(), process, list(member_ids)])
    elif member_ids:
        members = Member.objects.filter(pk__in=member_ids)
        members.update(seen_at=timezone.now(), **({"process": process} if process else {}))


def _start_afresh(process: str | None) -> datetime | None:
    """For one process's players, or for all. Says when it ended, unless it too was interrupted."""
    running_at = timezone.now()
    for _step in _steps_afresh(process):
        before, running_at = running_at, timezone.now()
        if running_at - before > 2 * _OUTAGE:
            return None
    return running_at


def _steps_afresh(process: str | None) -> Iterator[None]:
    people, timed = _online(), Game.objects.filter(deadline__isnull=False)
    if process:
        people = people.filter(process__in=[process, ""])
        timed = timed.filter(players__member__process__in=[process, ""], players__bot="")
    for room_id in set(timed.values_list("room_id", flat=True)):
        with holdups.unless_stuck(noting=room_id):
            _restart_clock(room_id, only_on=process)
        yield
    _mark_seen(people)
    yield


def _restart_clock(room_id: int, only_on: str | None = None) -> None:
    with changing_table(room_id) as table:
        deal = table.running
        if not (deal and deal.game.deadline):
            raise NoChangeError
        afresh = timezone.now() + pacing.time_allowed(table, deal)
        if deal.game.deadline >= afresh or (
            only_on and _movers_process(table) not in (only_on, "")
        ):
            raise NoChangeError
        deal.game.deadline = afresh
        deal.game.save(update_fields=["deadline"])
