"""Calling the table, and what else a kept room's people are told."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.export import account_data
from accounts.guests import guest_merging
from accounts.models import User
from accounts.throttle import ThrottledError
from games.errors import ForbiddenError, RefusedError
from games.kept import lifetimes, owning, zones
from games.kept.calls import calling
from games.kept.calls.finding import open_calls
from games.models import Gathering, Notification, Room
from games.notifications.kinds import KINDS
from games.rooms import membership
from tests.kept.conftest import Family
from tests.support.staff import guest, make_moderator, punish
from tests.support.tables import person, signed_in


def told(kind="table_called"):
    """Each reader's latest that still stands."""
    rows = Notification.objects.filter(kind=kind, is_withdrawn=False).order_by("pk")
    words = {row.user.name: KINDS[kind].words(row.arguments) for row in rows}
    return {name: each.sentence for name, each in words.items() if each}


def answers(family):
    call = family.table.calls[0]
    return [[each.name for each in people] for people in (call.coming, call.not_coming)]


def in_hours(hours):
    return (timezone.now() + timedelta(hours=hours)).replace(second=0, microsecond=0)


def let_pass(**time):
    Gathering.objects.update(
        **{name: F(name) - timedelta(**time) for name in ("starts_at", "lapses_at")}
    )
    calling.sweep()


def test_one_tap_tells_those_who_are_away_and_everyone_sees_the_answers(family):
    asha, bilal, chand = family.users
    membership.leave(family.id, chand.pk)
    calling.call_now(family.id, asha)
    calling.call_now(family.id, asha)
    assert told() == {"Chand": "Asha is calling everyone to “Asha’s table” for a game now."}
    call = Gathering.objects.get()
    calling.call_now(family.id, bilal)
    calling.answer(family.id, chand, call.pk, is_coming=True)
    calling.answer(family.id, chand, call.pk, is_coming=False)
    assert answers(family) == [["Asha", "Bilal"], ["Chand"]]
    html = family.seen_by(1)["html"]
    assert "Not tonight:&#32;Chand" in html["gathering"]
    assert "Coming: 2" in html["call-bar"]
    assert "Call it off" not in html["gathering"]
    with pytest.raises(ForbiddenError):
        calling.call_off(family.id, bilal, call.pk)

    door = Client().get(family.go_home().room.get_absolute_url()).text
    assert re.search(r'<p class="note">A game is gathering now.\s*</p>', door)
    assert not re.search("Coming|Not tonight|Called by", door)
    assert open_calls([family.id, 0]) == {family.id: call}
    let_pass(hours=2)
    assert not Gathering.objects.exists()
    with pytest.raises(RefusedError, match="is over"):
        calling.answer(family.id, chand, call.pk, is_coming=True)


def test_a_call_for_later_is_moved_reminds_those_coming_and_is_called_off(family):
    asha, bilal, chand = family.go_home().users
    calling.call_for(family.id, bilal, in_hours(30))
    first = Gathering.objects.get()
    with timezone.override("Asia/Karachi"):
        assert f"{timezone.localtime(first.starts_at):%a %H:%M} PKT" in told()["Chand"]
    calling.answer(family.id, chand, first.pk, is_coming=True)
    with pytest.raises(RefusedError, match="another time"):
        calling.call_for(family.id, asha, in_hours(5))
    with pytest.raises(ForbiddenError):
        calling.call_for(family.id, chand, in_hours(5), replacing=first.pk)
    calling.call_for(family.id, asha, in_hours(5), replacing=first.pk)
    assert {name: "has moved" in text for name, text in told().items()} == {
        "Bilal": True,
        "Chand": True,
    }
    assert answers(family) == [["Asha"], []]
    moved = Gathering.objects.get()
    calling.answer(family.id, chand, moved.pk, is_coming=True)
    calling.answer(family.id, bilal, moved.pk, is_coming=False)
    let_pass(hours=4)
    calling.call_now(family.id, bilal)
    assert (len(family.table.calls), told("table_time")) == (2, {})

    let_pass(hours=1)
    calling.sweep()
    assert Notification.objects.filter(kind="table_time").count() == 2
    assert set(told("table_time")) == {"Asha", "Chand"}
    assert [call.id for call in family.table.calls] == [moved.pk]
    calling.call_off(family.id, asha, moved.pk)
    assert told() == {"Chand": "Asha has called off the game at “Asha’s table”."}
    assert told("table_time") == {}


def test_a_time_is_read_in_the_callers_zone_and_a_bad_one_is_named(family):
    client, day = signed_in(family.owner), in_hours(72).date()

    def post(at, zone="Asia/Calcutta"):
        return client.post(f"/r/{family.room.code}/calls/later/", {"at": at, "zone": zone})

    for at, why in {
        "": "Choose a day",
        "2026-13-45T20:00": "Choose a day",
        f"{day}T20:00+05:00": "Choose a day",
        "0001-01-01T00:00": "within 30 days",
        f"{day + timedelta(days=30)}T20:00": "within 30 days",
        f"{day - timedelta(days=5)}T20:00": "has passed",
    }.items():
        assert why in post(at).text
    assert "time zone" in post(f"{day}T20:00", "Asia/Nowhere").text
    assert post(f"{day}T20:00").status_code == 204
    assert f"{Gathering.objects.get().starts_at.astimezone(UTC):%F %R}" == f"{day} 14:30"
    for reading in ("2027-03-28T01:30", "2027-10-31T01:30"):
        with pytest.raises(RefusedError, match="The clocks go"):
            zones.moment_of(datetime.fromisoformat(reading), zones.zone_named("Europe/London"))


def test_a_call_obeys_blocks_bans_sanctions_and_its_rate(sent):
    family = Family("Asha Bilal Blocker Blocked Banned Gone Suspended Muted Owners").go_home()
    asha, bilal, blocker, blocked, banned, gone, suspended, muted, owners = family.users
    for one, other in ((blocker, bilal), (bilal, blocked), (asha, owners)):
        one.blocks.create(blocked=other)
    calling.call_for(family.id, banned, in_hours(3))
    owning.ban(family.id, asha, family.regular(4))
    assert (family.table.calls, told()) == ((), {})
    owning.leave_for_good(family.id, gone)
    punish(moderator := make_moderator("Meher"), suspended, "suspension")
    punish(moderator, muted, "chat")
    for user in (banned, gone, suspended, muted):
        with pytest.raises(RefusedError):
            calling.call_now(family.id, user)
    calling.call_now(family.id, bilal)
    assert set(told()) == {"Asha", "Muted"}
    calling.answer(family.id, muted, Gathering.objects.get().pk, is_coming=True)
    for _more in range(2):
        calling.call_off(family.id, asha, Gathering.objects.get().pk)
        calling.call_now(family.id, asha)
    with pytest.raises(ThrottledError):
        calling.call_for(family.id, bilal, in_hours(3))


def test_calls_and_answers_follow_a_guest_are_exported_and_go_with_an_account(family):
    family.users.append(gul := guest())
    family.come(3).go_home()
    calling.call_now(family.id, gul)
    guest_merging.send(User, guest=gul, account=(account := person("Gulnaz")))
    gul.delete()
    assert family.table.calls[0].caller.regular_id == account.memberships.get().regular_id
    data = account_data(account)
    assert (len(data["table_calls"]), len(data["answers_to_table_calls"])) == (1, 1)
    calling.call_for(family.id, account, in_hours(2))
    assert len(told()) == 3
    delete_account(account)
    assert (Gathering.objects.count(), told()) == (0, {})


def test_an_owner_is_warned_once_and_a_new_owner_or_cohost_is_told(family):
    asha = family.owner
    owning.set_cohost(family.id, asha, family.regular(2), is_cohost=True)
    owning.hand_over(family.id, asha, family.regular(1))
    assert told("room_role") == {
        "Bilal": "You now own the room “Asha’s table”.",
        "Chand": "You are now a co-host of “Asha’s table”.",
    }
    for days, warnings in ((334, 0), (2, 1), (0, 1)):
        family.go_home().let_pass(days=days)
        lifetimes.warn_of_disuse()
        assert Notification.objects.filter(kind="room_unused").count() == warnings
    assert f"{lifetimes.closes_at(family.table.room):%-d %B %Y}" in told("room_unused")["Bilal"]
    family.come(2)
    assert told("room_unused") == {}


def test_a_links_preview_names_the_room_and_none_of_its_people(family):
    def head():
        return Client().get(family.room.get_absolute_url()).text.partition("</head>")[0]

    assert not re.search("Asha|Bilal|Chand", head())
    Room.objects.update(name="Cousins", has_default_name=False)
    assert '<meta property="og:title" content="Cousins">' in head()
    assert "<title>Cousins" in head()
