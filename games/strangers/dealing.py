"""An open table waits for no host. It deals when it fills, and after a short wait anyone may."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import DEFAULT_BOT
from games.errors import ForbiddenError, RefusedError
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, LiveTable
from games.models import Member, Parting
from games.rooms import hosting, membership


def wait_left(table: LiveTable) -> timedelta:
    """For others to come to a new table, or to read the result of its last game."""
    last = table.deal.game if table.deal else table.stopped
    since = (last and last.finished_at) or table.room.created_at
    due = since + timedelta(seconds=settings.BOTS_OFFERED_AFTER_SECONDS)
    return max(due - timezone.now(), timedelta())


def may_deal(table: LiveTable, member: Member) -> bool:
    """Once the wait is over."""
    return table.room.kind.anyone_may_deal and table.room.is_public and not member.only_watching


def deal_if_full(room_id: int) -> None:
    """Only the first game: after that, people may be reading their result."""
    with changing_table(room_id) as table:
        if table.deal or not table.room.kind.anyone_may_deal:
            raise NoChangeError
        hosting.sit_out_the_busy(table)
        if sum(member.online and not member.is_bot for member in table.lineup) < table.room.seats:
            raise NoChangeError
        hosting.deal_next_game(table)


def deal_with_bots(room_id: int, user_id: int, *, has_waited: bool = False) -> None:
    with changing_table(room_id) as table:
        asker = table.member(user_id)
        if not may_deal(table, asker):
            raise ForbiddenError(_("Only the host can do that."))
        if table.running:
            raise NoChangeError  # Another has just asked for the same.
        if wait_left(table) and not has_waited:
            raise RefusedError(_("Wait a little longer for people first."))
        _show_out_absent(table, asker)
        if asker in hosting.sit_out_the_busy(table):
            raise RefusedError(_("You are playing a timed game. Finish it or leave it first."))
        while len(table.lineup) < table.room.seats:
            membership.add_bot(table, DEFAULT_BOT)
        hosting.deal_next_game(table)


def _show_out_absent(table: ChangingTable, asker: Member) -> None:
    """A stranger who has closed the page is not coming back, and each turn of theirs would drag."""
    for person in table.people:
        if not person.online and person != asker:
            membership.depart(table, person, Parting.ABSENCE)
