"""A message is for those who could be there when it was written."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.cache import cache
from django.utils import timezone

from games.live.changes import changing_table
from games.models import Member, Report
from games.moderation import blocking, sanctions, site
from games.moderation.room_tools import Intervention
from games.rooms import chat, hosting, membership
from tests.support.events import someone
from tests.support.staff import guest, make_admin, punish
from tests.support.tables import Party, signed_in
from tournaments.clubs import membership as clubs
from tournaments.clubs import rooms
from tournaments.models import Club, Role

pytestmark = pytest.mark.usefixtures("sent")


def say(party, text):
    cache.clear()
    chat.say(party.id, party.users[0].pk, text)


def reads(party, user):
    membership.join(party.id, user)
    table = party.table
    history = chat.history_for(table, table.member(user.pk))
    return [item["spoken"].rpartition(" ")[2].strip("\u2068\u2069") for item in history]


def staff(party):
    return Intervention(make_admin("Amna"), party.id, "Because")


def setting(name, shut, opened):
    def change(value):
        return lambda party, user: hosting.change_settings(party.id, party.host, {name: value})

    return change(shut), change(opened)


def blocked(value):
    return lambda party, user: blocking.set_blocked(party.users[0], user, blocked=value)


def guests_allowed(value):
    return lambda party, user: site.set_switches(make_admin("Amna"), {"guests_allowed": value}, "")


def hand_over(party, user):
    with changing_table(party.id) as table:
        membership.make_host(table, party.member(1))


DOORS = {
    "private": setting("is_public", False, True),
    "no guests": setting("accounts_only", True, False),
    "no spectators": setting("allow_spectators", False, True),
    "locked": (
        lambda party, user: staff(party).set_locked(locked=True),
        lambda party, user: staff(party).set_locked(locked=False),
    ),
    "blocked": (blocked(True), blocked(False)),
    "blocked by an earlier host": (blocked(True), hand_over),
    "site closed to guests": (guests_allowed(False), guests_allowed(True)),
    "suspended": (
        lambda party, user: punish(make_admin("Amna"), user, "suspension"),
        lambda party, user: sanctions.lift(make_admin("Amna"), user.sanctions.get(), "Sorry"),
    ),
}


@pytest.mark.parametrize("door", DOORS)
def test_a_door_that_opens_shows_nothing_said_behind_it(door):
    party, newcomer, (shut, open_) = Party(seats=3), guest(), DOORS[door]
    shut(party, newcomer)
    say(party, "secret")
    open_(party, newcomer)
    say(party, "welcome")
    assert reads(party, newcomer) == ["welcome"]
    assert reads(party, party.users[1]) == ["secret", "welcome"]


def test_someone_who_could_have_come_reads_what_they_missed():
    party = Party()
    membership.leave(party.id, party.users[1].pk)
    say(party, "hello")
    assert reads(party, someone("Dev")) == reads(party, party.users[1]) == ["hello"]


def test_signing_up_to_get_in_shows_nothing_from_before():
    party = Party(accounts_only=True)
    say(party, "secret")
    assert reads(party, someone("Dev")) == []


@pytest.mark.parametrize("by", ["host", "moderator"])
def test_someone_removed_reads_nothing_from_while_they_were_out(by):
    party = Party()
    member = party.member(1)
    say(party, "before")
    if by == "host":
        hosting.remove(party.id, party.host, member.pk)
        say(party, "secret")
        Member.objects.filter(pk=member.pk).update(barred_until=timezone.now())
    else:
        staff(party).remove(member.pk)
        say(party, "secret")
        staff(party).readmit(member.pk)
    say(party, "after")
    assert reads(party, member.user) == ["before", "after"]
    membership.leave(party.id, member.user_id)
    assert reads(party, member.user) == ["before", "after"]


def test_a_clubs_room_shows_nothing_from_before_someone_was_accepted():
    owner, asker = someone("Asha"), someone("Dev")
    club = clubs.found(Club(name="Ours", joining="request"), owner)
    party = Party.in_room(rooms.open_room(club, owner))
    clubs.join(club.pk, asker)
    say(party, "secret")
    for role in (Role.MEMBER, Role.ORGANISER):
        clubs.change_role(club.pk, owner, asker.club_roles.get().pk, role)
    say(party, "welcome")
    assert reads(party, asker) == ["welcome"]
    console = signed_in(asker).get(f"/mod/rooms/{party.room.code}/").text
    assert ("secret" in console, "welcome" in console) == (False, True)


def test_a_report_neither_shows_nor_copies_what_its_maker_could_not_read():
    party = Party()
    say(party, "secret")
    hosting.change_settings(party.id, party.host, {"is_public": True})
    say(party, "welcome")
    client, url = signed_in(party.arrive("Dev")), f"/r/{party.room.code}/report/?message="
    secret, welcome = party.room.messages.order_by("id")
    refusal = client.get(f"{url}{secret.pk}")
    assert (refusal.status_code, "secret" in refusal.text) == (409, False)
    client.post(f"{url}{welcome.pk}", {"ground": "spam"})
    assert [line["text"] for line in Report.objects.get().evidence["chat"]] == ["welcome"]


def test_stored_chat_is_for_those_known_to_have_been_there():
    party = Party(is_public=True)
    say(party, "first")
    party.deal("2H", "3H", "4H").finish()
    say(party, "second")
    silent, talker = party.arrive("Dev"), party.arrive("Esha")
    chat.say(party.id, talker.pk, "third")

    import_module("games.migrations.0007_stored_chat").keep_chat_from_latecomers(apps, None)

    say(party, "new")
    assert reads(party, party.users[0]) == ["first", "second", "third", "new"]
    assert reads(party, party.users[1]) == ["second", "third", "new"]
    assert reads(party, talker) == ["third", "new"]
    assert reads(party, silent) == reads(party, someone("Farid")) == ["new"]


def test_a_seat_that_comes_free_opens_nothing_said_while_the_room_was_full():
    party = Party(seats=3, allow_spectators=False, is_public=True)
    say(party, "secret")
    membership.leave(party.id, party.users[2].pk)
    say(party, "welcome")
    assert reads(party, someone("Eve")) == ["welcome"]
