"""Giving someone a row at their room's second table. See `games.live.two_tables`."""

from django.db.models import Max
from django.utils.translation import gettext_noop

from games.live import rotation
from games.live.changes import changing_table
from games.live.table import ChangingTable, Notice
from games.live.two_tables import second_table_of
from games.models import Member

_PERSONAL = ("name", "regular_id", "only_watching", "online", "seen_at", "language")


def send_over(table: ChangingTable, second: ChangingTable, member: Member) -> Member:
    """Their page is turned away from the first table, and the room's address leads it on."""
    member.is_at_second_table, member.has_chair = True, False
    member.save(update_fields=["is_at_second_table", "has_chair"])
    table.departed.append(member)
    values = {name: getattr(member, name) for name in (*_PERSONAL, *rotation.PLACE_IN_LINE)}
    values |= {"stands_for": member, "left_at": None, "has_chair": False}
    double, _created = second.room.members.update_or_create(
        user=member.user, defaults=values | {"position": last_position(second) + 1}
    )
    second.members.append(double)
    second.home_members = table.members
    pair_up(table, second)
    return double


def pair_up(table: ChangingTable, second: ChangingTable) -> None:
    """Two who share a phone in the room share it at this table."""
    double_of = {double.stands_for_id: double for double in second.people}
    for member in table.people:
        double, partner = double_of.get(member.pk), double_of.get(member.shares_with_id or 0)
        if double and double.shares_with_id != (partner and partner.pk):
            double.shares_with = partner
            double.save(update_fields=["shares_with"])


def last_position(table: ChangingTable) -> int:
    last: int = table.room.members.aggregate(last=Max("position", default=0))["last"]
    return last


def seat_newcomer(table: ChangingTable, member: Member) -> None:
    """At whichever table has more space, but not alone while the other has a seat."""
    room = second_table_of(table.room) if table.is_split and not member.only_watching else None
    if room is None:
        return
    wanting = room.members.filter(left_at=None, only_watching=False, stands_for__isnull=False)
    others = [p for p in table.people_here if not p.only_watching and p != member]
    free = room.seats - wanting.count()
    if free > (table.room.seats - len(others) if others else 0):
        with changing_table(room.pk) as second:
            send_over(table, second, member)
            second.notices.append(Notice(gettext_noop("%(name)s joined."), member.name))
