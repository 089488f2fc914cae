"""When each kind is told and withdrawn, and what the pages and the download make of them."""

import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.models import Notification, NotificationChoices, PushSubscription
from games.notifications import inbox, turns
from games.notifications.telling import notify
from games.ranked import found, queue
from games.rooms import presence
from tests.notifications.conftest import TEA, subscribe
from tests.ranked.test_profiles import downloaded
from tests.support.events import Evening, someone
from tests.support.news import listener_for, told
from tests.support.staff import as_guest, guest
from tests.support.tables import Party, signed_in
from tournaments.events import control, reminders
from tournaments.models import Event

HANDS = ["2S 3S 4S 5S", "KS QS JS 9S", "6S 7S 8S AH"]


def current():
    return sorted(row.user.name for row in Notification.objects.current())


def swept(wait):
    wait(10)
    turns.sweep()
    return current()


def test_a_turn_is_told_once_for_each_absence_and_holds_no_card(send, service, wait):
    party = Party(turn_seconds=0, name="Nani’s").deal(*HANDS)
    phone = subscribe(signed_in(party.users[1]))
    party.go_offline(1)
    assert swept(wait) == []
    party.move("0 2S")
    assert swept(wait) == swept(wait) == ["Bilal"]
    assert send() == 1
    content = service.next_for(phone).content
    assert content["body"] == "Nani’s: it is your turn."
    assert content["url"] == party.room.get_absolute_url()
    assert Notification.objects.get().arguments == {"room": party.room.code}

    party.move("1 KS, 2 6S, 1 QS, 2 7S")
    assert swept(wait) == []
    party.move("0 3S")
    assert (party.state.turn, swept(wait)) == (1, [])
    presence.arrive(party.id, party.users[1].pk)
    assert swept(wait) == []
    party.go_offline(1)
    assert swept(wait) == ["Bilal"]


def test_a_table_that_is_open_counts_as_away_only_while_it_is_hidden(sent, wait):
    party = Party(turn_seconds=0).deal(*HANDS, leader=1)
    subscribe(client := signed_in(party.users[1]))

    def look_away_from(code):
        client.post("/notifications/push/looking/", {"away_from": code})
        return swept(wait)

    assert swept(wait) == look_away_from("BBBBBB") == []
    assert look_away_from(party.room.code) == ["Bilal"]
    assert look_away_from("") == []
    assert look_away_from(party.room.code) == ["Bilal"]
    party.go_offline(1)
    assert (swept(wait), Notification.objects.count()) == (["Bilal"], 2)
    presence.arrive(party.id, party.users[1].pk)
    party.move("1 KS, 2 6S, 0 2S")  # On another device.
    assert swept(wait) == []


def test_nobody_is_called_back_to_bots_unless_a_clock_is_running(sent, wait):
    for name, seconds in {"Asha": 0, "Bilal": 30}.items():
        (party := Party(name, bots=2, turn_seconds=seconds).deal(*HANDS)).go_offline(0)
    assert swept(wait) == ["Bilal"]
    assert Notification.objects.get().stale_at == party.game.deadline


@pytest.mark.one_database
def test_the_sweep_for_turns_reads_no_history(sent):
    with CaptureQueriesContext(connection) as queries:
        turns.sweep()
    plan = "".join(
        str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
        for query in queries
    )
    assert "people_present" in plan
    assert "made_at>?" in plan
    assert not re.search(r"SCAN games_\w+'", plan)


def test_a_ranked_match_is_told_until_it_is_confirmed_or_falls_through(sent):
    four = [someone(name) for name in ("Asha", "Bilal", "Chand", "Dev")]
    for user in four:
        found.sweep()
        assert current() == []
        queue.join(user, 20)
    found.sweep()
    assert (
        'href="/ranked/">A ranked table is ready' in signed_in(four[0]).get("/notifications/").text
    )
    queue.confirm(four[0])
    found.sweep()
    assert current() == ["Bilal", "Chand", "Dev"]
    queue.leave(four[1])
    found.sweep()
    assert current() == []


def test_an_event_is_told_in_the_readers_zone_and_again_if_it_is_moved(sent, time_machine):
    time_machine.move_to("2030-01-04 15:00:00+00:00", tick=False)
    evening = Evening(2, venue="online", starts_at=timezone.now() + timedelta(minutes=16))
    client = signed_in(someone("P01"))
    client.post("/notifications/zone/", {"zone": "Asia/Karachi"})
    client.post("/notifications/zone/", {"zone": "../Nowhere"})

    def shown():
        reminders.sweep()
        return re.findall(r"Friday starts soon: ([^<]+)", client.get("/notifications/").text)

    assert shown() == []
    time_machine.shift(60)
    assert shown() == shown() == ["Fri 20:16 PKT."]
    Event.objects.update(starts_at=timezone.now() + timedelta(minutes=5))
    assert shown() == ["Fri 20:06 PKT."]
    evening.do(control.cancel)
    assert shown() == current() == []


def test_the_bell_counts_what_is_true_and_unread_with_any_notice(tea, wait):
    listener = listener_for(client := as_guest(gul := guest()))
    notify([gul], TEA, "over", {"more": " <b>"})
    wait(3601)
    notify([gul], TEA, "true", {})
    User.objects.update(has_news=True)
    version = told(listener, "notifications")
    assert told(listener, "bell") == {"unread": 2, "label": "Notifications: 2 unread"}
    assert 'data-unread="2"' in client.get("/how-to-play/").text
    assert "2 unread" in client.get("/notifications/link/").text

    page = client.get("/notifications/").text
    assert page.count("You have something new in Notices.</a>") == 1
    assert "Settings &lt;b&gt;" in page.partition("No longer current")[2]
    assert (told(listener, "bell")["unread"], told(listener, "notifications")) == (1, version)
    client.get("/account/notices/")
    assert told(listener, "bell") == {"unread": 0, "label": "Notifications"}

    wait(inbox.KEPT_FOR.total_seconds() - 1)
    inbox.forget_old()
    assert [row.key for row in Notification.objects.all()] == ["true"]


def test_only_the_people_of_a_kept_room_listen_for_the_bells_sake(sent):
    Party("Asha", is_kept=True)
    Party("Bilal", is_kept=False)
    pages = (signed_in(someone(name)).get("/how-to-play/").text for name in ("Asha", "Bilal"))
    assert ["js/news/soon.js" in page for page in pages] == [True, False]


def test_choices_are_saved_whole_or_not_at_all(tea):
    client = as_guest(gul := guest())
    chosen = {"turn": "on", "has_quiet_hours": "on", "quiet_from": 0, "zone": "Asia/Kolkata"}
    for hour, error in {0: "Choose a different hour", 24: "Select a valid choice"}.items():
        assert error in client.post("/notifications/settings/", chosen | {"quiet_until": hour}).text
    assert notify([gul], TEA, "four", {})
    client.post("/notifications/settings/", chosen | {"quiet_until": 7})
    saved = NotificationChoices.objects.get()
    assert (saved.quiet_from.hour, saved.quiet_until.hour) == (0, 7)
    assert (saved.time_zone, "turn" in saved.kinds_off) == ("Asia/Kolkata", False)
    assert not notify([gul], TEA, "five", {})
    form = client.get("/notifications/settings/").context["form"]
    assert (form["quiet_from"].value(), form["has_quiet_hours"].value()) == (0, True)


def test_it_is_all_downloaded_without_secrets_and_goes_with_the_account(tea):
    asha, bilal = someone("Asha"), someone("Bilal")
    phone = subscribe(client := signed_in(asha), zone="Asia/Karachi")
    notify([asha], TEA, "four", {"more": "!"})
    notify([bilal], TEA, "five", {}, by=asha)
    text = downloaded(client, "/account/data.json").decode()
    data, row = json.loads(text), PushSubscription.objects.get()
    assert [told["arguments"] for told in data["notifications"]] == [{"more": "!"}]
    assert data["notification_settings"]["time_zone"] == "Asia/Karachi"
    assert [each["service"] for each in data["push_subscriptions"]] == ["Google"]
    secrets = [phone.path, *phone.keys.values(), row.session_key, row.sealed]
    assert not [secret for secret in secrets if secret in text]
    assert phone.path not in row.sealed
    delete_account(asha)
    models = (Notification, NotificationChoices, PushSubscription)
    assert not any(model.objects.exists() for model in models)
