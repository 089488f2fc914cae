"""From a stored notification to what a browser decrypts. Nothing here can reach past loopback."""

import json
from concurrent.futures import wait as wait_for_threads
from datetime import UTC, datetime, time

import pytest
import urllib3
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import Block, User
from accounts.players import GUEST_SESSION_KEY
from accounts.sealing import seal
from games.kept import owning
from games.models import Notification, NotificationChoices, Push, PushSubscription
from games.news import subjects
from games.notifications.kinds import KINDS
from games.notifications.push import keys, posting, sending
from games.notifications.push.parcels import Parcel
from games.notifications.push.services import service_at
from games.notifications.push.subscriptions import MOST_BROWSERS, Browser
from games.notifications.telling import notify, withdraw
from tests.kept.conftest import Family
from tests.notifications.conftest import HOUR, TEA, subscribe
from tests.support.client import PASSWORD
from tests.support.push import APPLE, GOOGLE, Phone
from tests.support.staff import as_guest, guest
from tests.support.tables import person, signed_in

UNKNOWN = [
    "",
    "https://example.org/push",
    "http://fcm.googleapis.com/fcm/send/a",
    "https://fcm.googleapis.com:8443/fcm/send/a",
    "https://fcm.googleapis.com.example.org/a",
    "https://fcm.googleapis.com@example.org/a",
    "https://example.org\\@fcm.googleapis.com/a",
    "https://example.org/.push.apple.com/a",
    "https://example.org#.notify.windows.com/a",
    "https://notpush.apple.com/a",
    "https://fcmxgoogleapis.com/a",
    "https://jmt17.google.com/url?q=a",
    "https://jmt17.google.com/fcm/send/../../url",
    "https://fcm.googleapis.com/a\n",
    "https://fcm.googleapis.com/a b",
    "https://fcm.googleapis.com/ä",
    "https://fcm.googleapis.com/" + "a" * 2048,
]


@pytest.fixture
def asha(db):
    return person("Asha")


def test_each_browser_gets_it_once_signed_encrypted_and_in_its_language(asha, send, service, wait):
    phone = subscribe(signed_in(asha), language="ur")
    notify([asha], TEA, "four", {"more": "ਸ" * 5000})
    wait(600)
    assert send() == 1
    first = service.next_for(phone)
    assert first.key == keys.current().public
    assert (first.headers["TTL"], first.headers["Urgency"]) == ("3000", "high")
    assert (first.content["lang"], first.content["dir"], first.content["url"]) == ("ur", "rtl", "/")
    assert first.content["body"].startswith("سیٹنگز")
    assert len(first.headers["Topic"]) == 32

    User.objects.update(language="en")
    notify([asha], TEA, "five", {})
    assert send() == 1
    second = service.next_for(phone)
    assert (second.content["body"], second.content["dir"]) == ("Settings", "ltr")
    assert all(second.headers[name] == first.headers[name] for name in ("Topic", "Authorization"))

    notify([asha], TEA, "past the rate", {})
    assert (send(), Push.objects.count(), service.asked) == (0, 0, [GOOGLE])


def test_only_the_known_services_are_subscribed_to_or_posted_to(asha, send, service):
    client, phone = signed_in(asha), Phone()
    mistakes = [{"endpoint": address} for address in UNKNOWN]
    mistakes += [{"p256dh": "B" + "A" * 86}, {"p256dh": "?"}, {"auth": "short"}, {"key": "other"}]
    for mistake in mistakes:
        response = client.post("/notifications/push/on/", phone.as_posted() | mistake)
        assert 400 <= response.status_code < 429, mistake
    assert not PushSubscription.objects.exists()

    subscribe(client)
    stored = Browser("https://example.org/push", **phone.keys)
    PushSubscription.objects.update(sealed=seal(json.dumps(stored)))
    notify([asha], TEA, "four", {})
    assert (send(), PushSubscription.objects.count(), service.asked) == (0, 0, [])
    parcel = Parcel(stored, keys.current(), {}, "", timezone.now() + HOUR)
    assert sending._post(Push(subscription=PushSubscription()), parcel) == (None, 0)
    assert service.asked == []


def test_the_usual_browsers_addresses_are_known():
    addresses = {
        "https://fcm.googleapis.com/fcm/send/dA-b:APA91_c": "Google",
        "https://jmt17.google.com/fcm/send/a": "Google",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAA-b_c==": "Mozilla",
        "https://web.push.apple.com/QGx-a_b": "Apple",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYA%2bb%3d": "Microsoft",
    }
    assert {address: service_at(address) for address in addresses} == addresses


@pytest.mark.parametrize(
    ("status", "posts", "is_kept"),
    [(307, 1, True), (403, 1, True), (404, 1, False), (410, 1, False), (503, 4, True)],
)
def test_what_each_answer_leads_to(asha, send, service, wait, caplog, status, posts, is_kept):
    phone = subscribe(signed_in(asha))
    service.answers = [(status, {"Location": f"https://{APPLE}/elsewhere"})] * 9
    notify([asha], TEA, "four", {})
    for _ in range(6):
        send()
        wait(130)
    assert (send(), PushSubscription.objects.exists(), Push.objects.count()) == (posts, is_kept, 0)
    assert service.asked == [GOOGLE]
    assert phone.path not in caplog.text


def test_a_service_is_left_alone_for_as_long_as_it_asks(asha, send, service, wait):
    subscribe(signed_in(asha))
    service.answers = [(429, {"Retry-After": "300"})]
    notify([asha], TEA, "four", {})
    assert [(wait(seconds), send())[1] for seconds in (0, 299, 1, 300)] == [1, 1, 2, 2]


@pytest.mark.django_db(transaction=True)
def test_a_service_that_hangs_holds_up_neither_the_sweep_nor_another(service, monkeypatch):
    monkeypatch.setitem(KINDS, TEA.name, TEA)
    monkeypatch.setattr(subjects.background, "run_on_loop", lambda work: work.close())
    monkeypatch.setattr(posting, "TIMEOUT", urllib3.Timeout(60))
    asha, service.hanging = person("Asha"), APPLE
    for host in [APPLE] * 5 + [GOOGLE]:
        subscribe(signed_in(asha), Phone(host))
    notify([asha], TEA, "four", {})
    sending.send_due()
    wait_for_threads(set(sending.under_way["Google"]))
    sending.send_due()
    assert [push.subscription.service for push in Push.objects.all()] == ["Apple"] * 5
    assert len(sending.under_way["Apple"]) == 5
    service.released.set()
    wait_for_threads(set(sending.under_way["Apple"]))
    assert [push.failures for push in Push.objects.all()] == [1] * 5


def test_a_service_that_never_answers_is_timed_out(asha, send, service, monkeypatch, caplog):
    monkeypatch.setattr(posting, "TIMEOUT", urllib3.Timeout(connect=30, read=0.05))
    service.hanging = GOOGLE
    phone = subscribe(signed_in(asha))
    notify([asha], TEA, "four", {})
    send()
    assert Push.objects.get().failures == 1
    assert "ReadTimeoutError" in caplog.text
    assert phone.path not in caplog.text


@pytest.mark.parametrize("since", ["stale", "withdrawn", "read", "off", "blocked", "suspended"])
def test_what_has_stopped_being_news_is_not_sent(asha, send, wait, since):
    subscribe(signed_in(asha))
    notify([asha], TEA, "four", {}, by=(bilal := guest()))
    sending._address_new_ones()
    {
        "stale": lambda: wait(3601),
        "withdrawn": lambda: withdraw(TEA, "four"),
        "read": lambda: signed_in(asha).post(
            f"/notifications/{Notification.objects.get().pk}/read/"
        ),
        "off": lambda: NotificationChoices.objects.create(user=asha, kinds_off=["tea"]),
        "blocked": lambda: Block.objects.create(blocker=asha, blocked=bilal),
        "suspended": lambda: asha.sanctions.create(kind="suspension"),
    }[since]()
    assert (send(), Push.objects.count()) == (0, 0)


def test_quiet_hours_are_by_the_readers_own_clock(asha, send, service, time_machine):
    def at(day, hour, minute=0):
        time_machine.move_to(datetime(2030, 3, day, hour, minute, tzinfo=UTC), tick=False)

    at(9, 3, 30)  # 22:30 in Toronto, whose clocks go forward on the next night.
    phone = subscribe(signed_in(asha), zone="America/Toronto")
    NotificationChoices.objects.update(quiet_from=time(23), quiet_until=time(7))
    notify([asha], TEA, "evening", {})
    assert send() == 1
    assert service.next_for(phone).headers["TTL"] == "1800"
    at(10, 5)
    notify([asha], TEA, "over by morning", {})
    notify([asha], TEA, "still true", {"more": "!"}, until=timezone.now() + 12 * HOUR)
    assert send() == 0
    at(10, 10, 59)
    assert send() == 0
    at(10, 11)
    assert send() == 1
    assert service.next_for(phone).content["body"] == "Settings!"


@pytest.mark.parametrize("end", ["off", "sign-out", "expiry", "password", "deletion", "newcomer"])
def test_a_subscription_ends_when_its_person_goes(asha, send, end):
    phone = subscribe(client := signed_in(asha))
    notify([asha], TEA, "four", {})
    {
        "off": lambda: client.post("/notifications/push/off/"),
        "sign-out": lambda: client.post("/accounts/logout/"),
        "expiry": lambda: Session.objects.update(expire_date=timezone.now()),
        "password": lambda: User.objects.update(password="changed elsewhere"),
        "deletion": lambda: delete_account(asha),
        "newcomer": lambda: subscribe(as_guest(guest()), phone),
    }[end]()
    assert (send(), asha.push_subscriptions.count()) == (0, 0)
    assert not client.get("/notifications/push.json").json()["isOn"]


def test_another_guest_in_the_same_session_is_not_sent_the_first_ones(send):
    subscribe(client := as_guest(first := guest()))
    session = client.session
    session[GUEST_SESSION_KEY] = guest("Noor").pk
    session.save()
    assert not client.get("/notifications/push.json").json()["isOn"]
    notify([first], TEA, "four", {})
    assert (send(), PushSubscription.objects.count()) == (0, 0)


@pytest.mark.parametrize("route", ["who_is_playing", "guest_sign_out"])
def test_a_guest_who_makes_way_or_signs_out_is_sent_nothing(send, route):
    subscribe(client := as_guest(gul := guest()))
    notify([gul], TEA, "four", {})
    assert client.post(reverse(route), {"who": "new"}).status_code == 302
    assert (send(), PushSubscription.objects.count()) == (0, 0)


def test_all_that_is_a_guests_follows_them_into_an_account(asha, send, service):
    phone = subscribe(client := as_guest(gul := guest()), zone="Asia/Karachi")
    notify([gul, asha], TEA, "both", {})
    notify([gul], TEA, "own", {})
    Notification.objects.filter(key="both").update(is_read=True)
    client.post("/accounts/login/", {"login": "Asha", "password": PASSWORD, "remember": "on"})
    assert sorted(asha.notifications.values_list("key", flat=True)) == ["both", "own"]
    assert asha.notification_choices.time_zone == "Asia/Karachi"
    assert client.get("/notifications/push.json").json()["isOn"]
    assert send() == 1
    service.next_for(phone)


def test_the_key_is_kept_and_replaced_with_the_secret_key(asha, send, service, settings):
    phone, old = subscribe(client := signed_in(asha)), keys.current().public
    keys._derived_from.cache_clear()
    assert keys.current().public == old
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new" * 20, [settings.SECRET_KEY]
    notify([asha], TEA, "four", {})
    assert send() == 1
    assert service.next_for(phone).key == old != keys.current().public
    assert client.get("/notifications/push.json").json() == {
        "isOn": True,
        "key": keys.current().public,
    }


def test_only_the_latest_browsers_are_kept(asha):
    clients = [signed_in(asha) for _ in range(MOST_BROWSERS + 1)]
    for client in [*clients, clients[-1]]:
        subscribe(client)
    assert asha.push_subscriptions.count() == MOST_BROWSERS
    assert not clients[0].get("/notifications/push.json").json()["isOn"]


def test_a_call_to_the_table_reaches_the_phones_of_those_who_are_still_its_people(send, service):
    family = Family("Asha Bilal Chand Dua", name="Cousins")
    family.users += [guest("Nani"), guest("Gul")]
    family.come(4, 5).go_home()
    browsers = [*map(signed_in, family.users[:4]), *map(as_guest, family.users[4:])]
    phones = [subscribe(browser) for browser in browsers]
    owning.leave_for_good(family.id, family.users[1])
    Block.objects.create(blocker=family.users[2], blocked=family.owner)
    browsers[0].post(reverse("kept_call_now", args=[family.room.code]))
    # These two come between the call and its push.
    owning.ban(family.id, family.owner, family.regular(3))
    browsers[5].post(reverse("who_is_playing"), {"who": "new"})
    assert send() == 1
    told = service.next_for(phones[4]).content
    assert "is calling everyone to" in told["body"]
    assert "Cousins" in browsers[4].get(told["url"]).text
