"""Splitting a room into two tables, moving people between them, and joining them again."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import throttle
from games.errors import RefusedError
from games.live import rotation
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, LiveTable, Notice
from games.live.two_tables import second_table_of
from games.models import Member, Room
from games.models.room import TableRules
from games.rooms import admission, doubles, earshot, hosting, membership, opening

SPLITS = throttle.Limit("splits", times=20, seconds=600)
SECOND_TABLE = gettext_noop("Table 2")
_INHERITED = ("seats", "allow_spectators", *(field.name for field in TableRules._meta.fields))


def split(room_id: int, user_id: int) -> None:
    with hosting.as_host(room_id, user_id) as table:
        if table.room.parent_id or table.is_split:
            raise RefusedError(_("This room has two tables already."))
        if not (movers := who_would_move(table, table.member(user_id))):
            raise RefusedError(_("Nobody is free to go to a second table."))
        try:
            throttle.spend(SPLITS, user_id)
        except throttle.ThrottledError as error:
            raise RefusedError(_("You can split a room 20 times in ten minutes.")) from error
        if admission.is_full(table):
            earshot.note_widening(table.room)
        room = Room(
            kind_name="second_table",
            parent=table.room,
            parent_code=table.room.code,
            name=SECOND_TABLE,
            has_default_name=True,
            **{name: getattr(table.room, name) for name in _INHERITED},
        )
        with opening.new_table(room) as second:
            for member in movers:
                doubles.send_over(table, second, member)
        table.notices.append(Notice(gettext_noop("There are now two tables.")))


def who_would_move(table: LiveTable, host: Member) -> list[Member]:
    """Up to half of those who want a game, from the end of the table. Nobody leaves their cards."""
    willing = [person for person in table.people if not person.only_watching]
    deal, half = table.running, len(willing) // 2
    movers: list[Member] = []
    for person in sorted(willing, key=lambda each: (not each.online, -each.position)):
        party = on_one_phone(table, person)
        is_free = not any(each == host or (deal and deal.player_of(each)) for each in party)
        if is_free and person not in movers and len(movers) + len(party) <= half:
            movers += party
    return sorted(movers, key=lambda member: member.position)


def on_one_phone(table: LiveTable, member: Member) -> list[Member]:
    """Those who must be at one table, `member` among them."""
    return [
        each
        for each in table.people
        if member.pk in (each.pk, each.shares_with_id) or member.shares_with_id == each.pk
    ]


def move(room_id: int, user_id: int, member_id: int, *, to_second: bool) -> None:
    with hosting.as_host(room_id, user_id) as table:
        member = next((person for person in table.people if person.pk == member_id), None)
        if member is None:
            raise RefusedError(_("They have already left."))
        if member.is_at_second_table == to_second:
            raise NoChangeError
        if (room := second_table_of(table.room)) is None:
            raise RefusedError(_("This room has only one table now."))
        with changing_table(room.pk) as second:
            for each in on_one_phone(table, member):
                _move(table, second, each)
            _check_space(second if to_second else table)
        if not table.people_here:
            raise RefusedError(_("That would leave table 1 empty. Join the tables instead."))


def _move(table: ChangingTable, second: ChangingTable, member: Member) -> None:
    source = second if member.is_at_second_table else table
    if source.running and source.running.still_plays(source.member(member.user_id or 0)):
        raise RefusedError(_("%(name)s is still playing.") % {"name": member.name})
    if member.is_at_second_table:
        bring_back(table, second, member)
        wording = gettext_noop("%(name)s has moved to table 1.")
    else:
        doubles.send_over(table, second, member)
        wording = gettext_noop("%(name)s has moved to table 2.")
    for each in (table, second):
        each.notices.append(Notice(wording, member.name))


def _check_space(table: LiveTable) -> None:
    if not table.room.allow_spectators and len(table.people_here) > table.room.seats:
        raise RefusedError(_("Every seat is taken, and this room does not allow spectators."))


def join(room_id: int, user_id: int) -> None:
    with hosting.as_host(room_id, user_id) as table:
        if (room := second_table_of(table.room)) is None:
            raise NoChangeError
        with changing_table(room.pk) as second:
            if second.running and any(map(second.running.still_plays, second.people)):
                raise RefusedError(_("Table 2 is playing. Join the tables when its game is over."))
            for double in second.people:
                bring_back(table, second, table.member(double.user_id or 0))
        table.notices.append(Notice(gettext_noop("There is one table again.")))


def bring_back(table: ChangingTable, second: ChangingTable, member: Member) -> None:
    """They keep their place in the line. The last to go closes the second table."""
    double = second.member(member.user_id or 0)
    carried = ("only_watching", "language", *rotation.PLACE_IN_LINE)
    for name in carried:
        setattr(member, name, getattr(double, name))
    member.is_at_second_table = False
    member.save(update_fields=["is_at_second_table", *carried])
    membership.depart(second, double)
