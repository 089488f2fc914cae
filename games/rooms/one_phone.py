"""Letting a guest play from a member's phone. `live/passing.py` covers the hands."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.errors import ForbiddenError, RefusedError
from games.live import passing
from games.live.broadcast import send_on_commit
from games.live.changes import NoChangeError, changing_table
from games.live.table import ChangingTable, LiveTable, Notice
from games.live.two_tables import second_table_of
from games.models import Member
from games.models.seat import takes_claims
from games.rooms import doubles, membership, splitting
from games.rooms.seats import names, standing


def check_may_share(table: LiveTable, owner: Member) -> None:
    if not takes_claims(table.room):
        raise ForbiddenError(_("Two people can share a phone only in a private room with a host."))
    if len(table.on_the_phone_of(owner)) > 1:
        raise RefusedError(_("Two people are playing from this phone already."))


def share(room_id: int, owner_id: int, guest: User, picked: int | None = None) -> None:
    """`guest` must be one of that browser's. They may have `picked` a name, by a member's id."""
    with changing_table(room_id) as table:
        owner = table.member(owner_id)
        if [each.user for each in table.on_the_phone_of(owner)[1:]] == [guest]:
            raise NoChangeError
        check_may_share(table, owner)
        standing.check_browser(table, guest, [owner_id])
        person = names.find(table, picked) if picked else None
        _check_is_another(table, owner, guest, person and person.regular.pk)
        member = table.find(guest.pk) or membership.let_in(table, guest, at_either_table=False)
        if person:
            names.pick(table, member, person)
        for each in (owner, member):
            passing.part(table, each)
        owner.shares_with, member.language = member, owner.language
        owner.save(update_fields=["shares_with"])
        member.save(update_fields=["language"])
        if member.is_host:
            membership.make_host(table, owner)
        is_there = owner.is_at_second_table or member.is_at_second_table
        if is_there and (room := second_table_of(table.room)):
            with changing_table(room.pk) as second:
                _seat_together(table, second, owner, member)
        _tell(table, owner, member)


def _seat_together(
    table: ChangingTable, second: ChangingTable, owner: Member, member: Member
) -> None:
    """At the phone's table, wherever the guest was."""
    if not owner.is_at_second_table:
        splitting.bring_back(table, second, member)
        return
    if member.is_at_second_table:
        doubles.pair_up(table, second)
    else:
        doubles.send_over(table, second, member)
    _tell(second, second.member(owner.user_id or 0), member)


def _check_is_another(table: LiveTable, owner: Member, guest: User, line: int | None) -> None:
    own = table.room.members.filter(user=guest).first()
    if ({owner.regular_id, owner.asks_to_be_id} & {line, own and own.regular_id}) - {None}:
        raise RefusedError(_("That is you. One person cannot have two seats."))
    present = table.find(guest.pk)
    if present and membership.has_cards(table, present):
        raise RefusedError(_("%(name)s is still playing.") % {"name": present.name})


def _tell(table: ChangingTable, owner: Member, member: Member) -> None:
    wording = gettext_noop("%(name)s is sharing a phone with another player.")
    table.notices.append(Notice(wording, member.name))
    # Any page of theirs that is open is loaded again, covered.
    send_on_commit([(owner, {"type": "room.departed"})])
