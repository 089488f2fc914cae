"""Signing in or moving a seat never makes one line of two people, nor locks an owner out."""

import pytest

from accounts.guests import guest_merging
from accounts.models import User
from games.errors import ForbiddenError
from games.kept import owning
from games.kept.record import merging
from games.live.changes import changing_table
from games.models import Parting
from games.moderation import blocking
from games.rooms import hosting, membership, one_phone, regulars, splitting
from games.rooms.seats import links, moving
from tests.support.staff import guest
from tests.support.tables import person


def guest_in(family, name):
    family.users.append(guest(name))
    membership.join(family.id, family.users[-1])
    return family.users[-1]


def carry(family, giver, taker):
    links.use(links.make(family.id, giver.pk), taker, is_new=False)
    return taker


def sign_in(visitor, account):
    guest_merging.send(User, guest=visitor, account=account)
    User.objects.get(pk=visitor.pk).delete()


def line_of(family, user):
    return family.room.members.get(user=user).regular_id


def test_a_line_never_has_two_accounts(family):
    first = guest_in(family, "Nani")
    second = carry(family, first, guest("Tablet"))
    third = carry(family, second, guest("Phone"))
    sign_in(first, nani := person("Nani"))
    sign_in(second, dev := person("Dev"))
    membership.leave(family.id, family.host)
    carry(family, third, family.owner)
    assert len({line_of(family, user) for user in (nani, dev, family.owner)}) == 3
    assert line_of(family, third) == line_of(family, nani)


@pytest.mark.parametrize("have_played", [True, False])
@pytest.mark.parametrize("way", ["signing in", "a link"])
def test_someone_who_borrows_a_phone_does_not_lose_their_line(family, way, have_played):
    nani, bilal = guest_in(family, "Nani"), family.users[1]
    if have_played:
        family.start().finish()
    membership.leave(family.id, bilal.pk)
    if way == "a link":
        carry(family, nani, bilal)
    else:
        sign_in(carry(family, nani, guest("Borrowed")), bilal)
    if not have_played:
        merging.undo(family.id, family.owner, merging.latest_merge(family.room).row.pk)
    assert line_of(family, nani) != line_of(family, bilal)


def test_a_ban_stays_with_whoever_was_banned(family):
    first = guest_in(family, "Gul")
    second = carry(family, first, guest("Tablet"))
    owning.ban(family.id, family.owner, line_of(family, first))
    sign_in(second, family.owner)
    family.go_home().come(0)
    with pytest.raises(ForbiddenError, match="for good"):
        membership.join(family.id, first)

    owning.ban(family.id, family.owner, family.regular(1))
    sign_in(guest_in(family, "Disguise"), family.users[1])
    assert [member.name for member in family.table.people] == ["Asha"]


def test_nothing_done_to_a_guest_on_the_owners_line_keeps_the_owner_out(family):
    tablet = guest_in(family, "Tablet")
    family.go_home()
    merging.merge(family.id, family.owner, family.regular(0), family.regular(3))
    family.come(1, 3)
    hosting.remove(family.id, family.users[1].pk, family.member(3).pk)
    blocking.set_blocked(family.owner, tablet, blocked=True)
    assert family.come(0).table.host.user == family.owner


def test_the_host_of_an_evening_cannot_fill_the_room_against_its_owner(family):
    hosting.change_settings(family.id, family.host, {"allow_spectators": False})
    family.go_home().come(1, 2).arrive("Dev")
    hosting.change_settings(family.id, family.users[1].pk, {"seats": 3})
    assert family.come(0).table.host.user == family.owner


@pytest.mark.parametrize("is_vouched", [True, False])
def test_a_seat_taken_back_from_the_second_table_leaves_the_list_of_people_whole(
    family, is_vouched
):
    nani = guest_in(family, "Nani")
    with changing_table(family.id) as table:
        seat = table.member(nani.pk)
        moving.move(table, seat, impostor := guest(), Parting.CLAIMED, is_vouched=is_vouched)
    splitting.split(family.id, family.host)
    moving.take_back(family.id, nani)
    assert len(regulars.people_among(family.room.regulars.all())[-1].members) == 1
    assert all(each.name for each in regulars.people_of(family.room))
    assert set(impostor.memberships.values_list("regular", flat=True)) == {
        line_of(family, impostor)
    }


@pytest.mark.parametrize(("owner", "goes_first"), [(0, False), (2, False), (2, True)])
def test_a_guest_who_is_in_the_room_already_comes_to_the_phones_table(family, owner, goes_first):
    dev = guest_in(family, "Dev")
    splitting.split(family.id, family.host)
    if goes_first:
        splitting.move(family.id, family.host, family.member(3).pk, to_second=False)
    one_phone.share(family.id, family.users[owner].pk, dev)
    assert family.member(3).is_at_second_table == (owner == 2)

    sign_in(dev, person("Dev"))
    membership.leave(family.id, family.users[owner].pk)
    assert "Dev" in [member.name for member in family.table.people]
