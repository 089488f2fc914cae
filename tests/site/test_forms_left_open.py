"""A form left open undoes nobody's later change, and a refused one keeps what was typed."""

import json

import pytest
from django.urls import reverse

from accounts import bots, throttle
from accounts.models import BotAccount, Switches
from games.errors import RefusedError
from games.moderation import site
from games.moderation.room_tools import Intervention
from games.rooms import hosting
from tests.support.events import Evening, someone
from tests.support.pages import fields_of
from tests.support.staff import make_admin, make_moderator
from tests.support.tables import Party, signed_in
from tournaments.clubs import membership
from tournaments.events import control, naming
from tournaments.models import Club, Role
from tournaments.views import clubs

pytestmark = pytest.mark.usefixtures("sent")


def left_open(client, url, having, to=None):
    fields = fields_of(client.get(url).text, having) | {"post_key": ""}
    return lambda **typed: client.post(to or url, fields | typed)


def refusal_of(response):
    return json.loads(response["HX-Trigger"])["refused"]


def test_room_settings_keep_a_seat_that_was_added_meanwhile():
    party = Party("Asha Bilal Chand Dev", seats=3)
    save = left_open(signed_in(party.users[0]), f"/r/{party.room.code}/settings/", "seats")
    hosting.add_seats(party.id, party.host)
    assert save(name="Renamed").status_code == 204
    assert (party.table.room.seats, party.table.room.name) == (4, "Renamed")
    refused = save(seats="6")
    assert (refused.status_code, party.table.room.seats) == (422, 4)
    assert "this became “4”" in refused.text


def test_event_settings_keep_another_organisers_changes():
    evening = Evening(4, time_zone="Asia/Karachi")
    client, url = evening.client, f"{evening.url}settings/"
    save, later = left_open(client, url, "capacity"), "2027-06-01T19:00"
    left_open(client, url, "capacity")(capacity=12, starts_at=later, members_only="on", cut=4)
    assert save(about="Bring chai").status_code == 302
    event = evening.event
    assert (event.capacity, event.members_only, event.cut) == (12, True, 4)
    assert (event.about, f"{event.local_start:%Y-%m-%dT%H:%M}") == ("Bring chai", later)

    refused = save(capacity=20, name="Saturday")
    assert ("this became “12”" in refused.text, evening.event.name) == (True, "Friday")
    client.post(url, fields_of(refused.text, "capacity") | {"post_key": ""})
    assert (evening.event.capacity, evening.event.name) == (20, "Saturday")


def test_a_format_chosen_before_the_event_started_is_refused_in_words():
    evening = Evening(4)
    save = left_open(evening.client, f"{evening.url}settings/", "format")
    evening.start()
    refused = save(format="league", about="Typed")
    assert "started since you opened this" in refused.text
    assert fields_of(refused.text, "about")["about"] == "Typed"
    assert save(about="Typed").status_code == 302


def test_a_change_between_reading_and_locking_is_not_overwritten():
    evening = Evening(4)
    read = vars(evening.event)
    evening.do(control.edit, {"capacity": 12})
    with pytest.raises(RefusedError, match="same moment"):
        evening.do(control.edit, {"capacity": 20}, read)


def test_club_settings_do_not_list_a_club_that_has_gone_link_only():
    evening = Evening(0)
    save = left_open(evening.client, f"/c/{evening.club.key}/settings/", "joining")
    membership.change_settings(evening.club.pk, {"joining": "invitation"})
    save(name="Renamed")
    assert Club.objects.values_list("name", "joining").get() == ("Renamed", "invitation")


def test_remove_does_not_lift_a_ban_given_meanwhile():
    evening, asha = Evening(0), someone("Asha")
    club = evening.club
    membership.join(club.pk, asha)
    row = asha.club_roles.get().pk
    url = f"/c/{club.key}/members/{row}/?was=member"
    assert url in evening.client.get(f"/c/{club.key}/members/").text
    membership.change_role(club.pk, evening.organiser, row, Role.BANNED)
    assert "now: banned" in evening.client.post(url, {"role": "none"}).text
    assert club.role_of(asha) == "banned"


def test_a_result_entered_meanwhile_is_told_and_can_be_replaced():
    evening = Evening(4, round_count=2).start()
    table, loser = evening.tables[0], evening.entry("P01").pk
    page = reverse("event_result", args=[evening.event.key, table.pk, 1])
    save = left_open(evening.client, page, "replaces", to=f"{page}record/")
    evening.record(table)
    clash = save(order=loser)["HX-Redirect"]
    assert [loser, 4, True] not in table.results.get().finishes
    assert left_open(evening.client, clash, "replaces", to=f"{page}record/")().status_code == 200
    assert [loser, 4, True] in table.results.get().finishes


def test_an_entrants_name_corrected_meanwhile_is_told():
    evening = Evening(1)
    entry = evening.entry("P01")
    page = f"{evening.url}players/{entry.pk}/"
    save = left_open(evening.client, page, "initial-name", to=f"{page}rename/")
    evening.do(naming.rename, entry.pk, "Zoya")
    assert refusal_of(save(name="Zoia"))["newer"] == {"initial-name": "Zoya"}


def test_the_sites_switches_stay_as_another_admin_set_them():
    save = left_open(signed_in(make_admin("Amna")), "/mod/site/", "banner")
    site.set_switches(make_admin("Arif"), {"new_games_allowed": False}, "Upgrade")
    save(banner="Eid Mubarak", reason="Eid")
    switches = Switches.current()
    assert (switches.banner, switches.new_games_allowed) == ("Eid Mubarak", False)


def test_two_moderators_changes_to_the_word_list_are_both_kept():
    meher = make_moderator("Meher")
    site.set_words(meher, "one\ntwo\nthree", "Start")
    save = left_open(signed_in(meher), "/mod/words/", "banned_words")
    site.set_words(make_moderator("Mehwish"), "two\nthree\ntheirs", "More")
    save(banned_words="one\r\ntwo\r\nmine", reason="More")
    assert Switches.current().banned_words.split() == ["two", "mine", "theirs"]


def test_a_role_that_was_taken_away_is_not_given_back():
    meher = make_moderator("Meher")
    page = f"/mod/people/{meher.pk}/"
    client = signed_in(make_admin("Amna"))
    save = left_open(client, page, "role", to=f"{page}role/")
    left_open(client, page, "role", to=f"{page}role/")(role="player", reason="Left")
    assert save(reason="Tidying").status_code == 204
    assert "this became" in save(role="admin", reason="Trusted").text
    assert someone("Meher").role == "player"


def test_a_newer_notice_is_not_taken_down_or_replaced_unseen():
    party = Party()
    page = f"/mod/rooms/{party.room.code}/"
    save = left_open(signed_in(make_moderator("Meher")), page, "notice", to=f"{page}notice/")
    Intervention(make_admin("Amna"), party.id, "Why").post_notice("Be kind")
    save()
    assert "“Be kind”" in save(notice="Hello").text
    assert party.table.room.notice == "Be kind"


def test_a_bots_settings_keep_what_another_tab_changed():
    bot = bots.create_bot(someone("Asha"), "Chidiya")
    url = "/account/bots/"
    save = left_open(signed_in(someone("Asha")), url, "initial-is_open", to=f"{url}{bot.pk}/")
    save(do="save", is_open="on")
    save(do="save", in_ladder="on")
    assert BotAccount.objects.values_list("is_open", "in_ladder").get() == (True, True)


def test_a_switch_at_the_table_changes_no_other():
    party = Party("Asha")
    client, url = signed_in(party.users[0]), f"/r/{party.room.code}/preferences/"
    client.post(url, {"bot_pace": "slow"})
    client.post(url, {"hand_sort": "rank"})
    assert (someone("Asha").bot_pace, someone("Asha").hand_sort) == ("slow", "rank")


def test_a_limit_leaves_the_form_filled_in(monkeypatch):
    monkeypatch.setattr(clubs, "NEW_CLUBS", throttle.Limit("clubs", times=1, seconds=60))
    save = left_open(signed_in(someone("Asha")), "/clubs/new/", "about")
    save(name="First")
    refused = save(name="Second", about="A long story")
    assert "Slow down" in refused.text
    assert fields_of(refused.text, "about")["about"] == "A long story"
