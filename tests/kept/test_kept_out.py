"""Whoever is out of a room, or silenced in it, is so by every way in."""

import pytest
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from accounts.models import SanctionKind
from games.errors import RefusedError
from games.kept import owning
from games.kept.calls import calling
from games.models import DisplayLink, Gathering, Notification, Room
from games.moderation import blocking
from games.moderation.room_tools import Intervention
from games.rooms import hosting, membership, one_phone, opening, splitting
from games.rooms.seats import names
from games.rooms.views import room as views
from tests.kept.test_one_line_each import carry, guest_in, sign_in
from tests.support.staff import guest, make_moderator, punish
from tests.support.tables import person, signed_in


def test_no_page_gives_a_new_link_to_someone_who_is_kept_out(family, monkeypatch):
    monkeypatch.setattr(views, "qr_image", lambda request, path: HttpResponse(path))
    chand, staff = family.users[2], Intervention(make_moderator("Mod"), family.id, "Rude")
    owning.set_cohost(family.id, family.owner, family.regular(2), is_cohost=True)
    staff.set_muted(family.member(2).pk, muted=True)
    nani = guest_in(family, "Nani")
    membership.leave(family.id, nani.pk)
    splitting.split(family.id, family.host)
    names.come_in(family.id, guest(), family.member(3).pk)
    second = family.room.second_tables.get()
    assert "picked a name" in signed_in(chand).get("/notifications/").text

    owning.ban(family.id, family.owner, family.regular(2))
    blocking.set_blocked(family.owner, family.users[1], blocked=True)
    former = family.room.code
    code = owning.change_link(family.id, family.owner, former)
    pages = [
        "/",
        f"/r/{second.code}/qr.svg",
        "/notifications/",
        "/notices/",
        f"/r/{second.code}/report/",
    ]
    pages += [
        f"/r/{second.code}/",
        f"/r/{second.code.lower()}/?lang=ur",
        reverse("kept_people", args=[former]),
    ]
    leaks = [
        (user.name, page)
        for user in family.users[1:3]
        for page in [*pages, f"/r/{former}/"]
        if code in (reply := signed_in(user).get(page)).text + reply.get("Location", "")
    ]
    assert not leaks
    told = signed_in(family.owner).get(reverse("kept_people", args=[former]))
    assert told["Location"] == reverse("kept_people", args=[code])


def test_a_room_that_a_moderator_closes_calls_nobody(family):
    calling.call_for(family.id, family.owner, timezone.now() + calling.LASTS)
    Intervention(make_moderator("Mod"), family.id, "Gambling").close()
    assert not Notification.objects.current().exists()
    assert not Gathering.objects.exists()


def test_a_call_minds_what_was_done_to_a_person_in_another_browser(family):
    first = guest_in(family, "Gul")
    second = carry(family, first, guest("Tablet"))
    punish(make_moderator("Mod"), second, SanctionKind.CHAT)
    with pytest.raises(RefusedError, match="chat timeout"):
        calling.call_now(family.id, first)
    hosting.remove(family.id, family.host, family.room.members.get(user=second).pk)
    calling.call_now(family.id, family.owner)
    assert not first.notifications.exists()


@pytest.mark.parametrize("is_a_timeout", [True, False])
def test_nobody_speaks_through_a_second_player_or_a_pinned_link(family, is_a_timeout):
    if is_a_timeout:
        punish(make_moderator("Mod"), family.owner, SanctionKind.CHAT)
    else:
        Intervention(make_moderator("Mod"), family.id, "Rude").set_muted(
            family.member(0).pk, muted=True
        )
    with pytest.raises(RefusedError, match="no new guest"):
        one_phone.share(family.id, family.host, guest("Dev"))
    with pytest.raises(RefusedError, match=r"Rude|chat timeout"):
        owning.pin_voice_call(family.id, family.owner, "https://example.org/still-me")


def test_a_tv_link_does_not_come_back_with_a_room_that_is_reopened(sent):
    room = opening.open_room(Room(), gul := guest())
    DisplayLink.objects.create(room=room, maker=room.members.get(), code="BCDFGHJK")
    membership.leave(room.pk, gul.pk)
    gul.heir = person("Gul")
    sign_in(gul, gul.heir)
    assert Room.objects.get().is_kept
    assert not DisplayLink.objects.exists()


def test_requests_that_nobody_can_answer_take_no_place_in_the_queue(family, monkeypatch):
    monkeypatch.setattr(names, "MOST_WAITING", 1)
    for name in ("Nani", "Gul"):
        membership.leave(family.id, guest_in(family, name).pk)
    names.come_in(family.id, guest("First"), family.member(3).pk)
    owning.ban(family.id, family.owner, family.regular(3))
    names.come_in(family.id, second := guest("Second"), family.member(4).pk)
    assert family.owner.notifications.current().count() == 2
    owning.leave_for_good(family.id, second)
    assert family.owner.notifications.current().count() == 1
    assert not names.waiting_in(family.room)
