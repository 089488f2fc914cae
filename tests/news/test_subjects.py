"""Who may hear each subject, and that its state changes when its page would."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.mail import outbox
from accounts.models import Letter, User
from games.models import Game, Review, Ticket
from games.moderation import cases, sanctions
from games.news import reading
from games.news.subjects import OFFERED, Subject
from games.ranked import matchmaking, queue
from games.rooms import chat
from tests.support.events import Evening, someone
from tests.support.news import calls_to, listener_for, told
from tests.support.staff import as_guest, guest, make_admin, make_moderator, punish, report_message
from tests.support.tables import Party, signed_in

pytestmark = pytest.mark.django_db
SCRIPT = "js/news/personal.js"


def listening(user):
    return listener_for(signed_in(user))


def test_each_subject_is_heard_only_by_those_who_may(sent):
    party, evening = Party("Asha", bots=3, is_kept=True), Evening(3)
    game = party.start().finish().game
    Review.objects.create(game=game, seat=0, turns=5)
    Game.objects.update(audience="players")
    claim = party.member(0).claims.create(claimant=party.users[0])
    people = {
        "visitor": listener_for(),
        "guest": listener_for(as_guest(guest())),
        "player": listening(someone("Asha")),
        "moderator": listening(make_moderator("Meher")),
    }
    everyone, known, accounts = list(people), list(people)[1:], list(people)[2:]
    expected = {
        "lobby": everyone,
        f"event:{evening.event.key}": everyone,
        "calls": known,
        "home": known,
        "accuracy": known,
        "notices": known,
        "bell": known,
        "notifications": known,
        "queue": accounts,
        f"review:{game.key}.0": ["player"],
        "cases": ["moderator"],
        "rooms": ["moderator"],
        f"room:{party.room.code}": ["moderator"],
        f"gathering:{party.room.code}": ["player"],
        "mail": [],
        "daily:2026-01-01": list(people),
        f"claim:{claim.pk}": ["player"],
    }
    assert {name.partition(":")[0] for name in expected} == set(OFFERED)
    expected |= {
        name: [] for name in ("event", "event:x", "room:ZZZZZZ", "review:x.y", "daily:x", "nothing")
    }
    assert expected == {
        name: [who for who, each in people.items() if told(each, name) is not None]
        for name in expected
    }


def test_an_organiser_follows_only_the_rooms_of_their_club(sent):
    evening, other = Evening(4, venue="online").start(), Party()
    organiser = listening(evening.organiser)
    assert told(organiser, f"room:{evening.tables[0].room.code}")
    assert told(organiser, f"room:{other.room.code}") is None
    assert told(organiser, "cases") is None


@pytest.mark.parametrize("change", ["role", "suspension", "password", "closed", "sign-out", "age"])
def test_hearing_stops_when_a_role_or_a_sign_in_lapses(sent, change):
    client = signed_in(moderator := make_moderator("Meher"))
    listener, row = listener_for(client), User.objects.filter(pk=moderator.pk)
    assert told(listener, "cases")
    {
        "role": lambda: row.update(is_moderator=False),
        "suspension": lambda: moderator.sanctions.create(kind="suspension"),
        "password": lambda: row.update(password="new"),
        "closed": lambda: row.update(is_active=False),
        "sign-out": client.logout,
        "age": lambda: Session.objects.update(expire_date=timezone.now()),
    }[change]()
    assert told(listener, "cases") is None
    is_signed_in = change in ("role", "suspension")
    assert (told(listener, "notices") is not None) == is_signed_in
    assert reading.read([(listener, "lobby")]).lapsed == (set() if is_signed_in else {listener})


def test_listening_does_not_keep_a_shared_phone_signed_in():
    listener, soon = listening(someone("Asha")), timezone.now() + timedelta(minutes=1)
    Session.objects.update(expire_date=soon)
    assert told(listener, "calls")
    assert Session.objects.get().expire_date == soon


def test_a_subject_that_fails_tells_nothing_and_stops_no_other(monkeypatch):
    monkeypatch.setitem(OFFERED, "broken", Subject("broken", lambda watches: 1 / 0))
    listener = listener_for()
    found = reading.read([(listener, "broken"), (listener, "lobby")])
    assert list(found.states) == [(listener, "lobby")]


def test_a_crowd_is_read_with_as_many_queries_as_one_person(sent):
    evening = Evening(12, venue="online").start()
    names = ["calls", "notices", "bell", "notifications", "queue", "lobby"]
    names.append(f"event:{evening.event.key}")
    crowd = [listening(entry.user) for entry in evening.event.entries.all()]

    def queries_for(listeners):
        wishes = {(listener, name) for listener in listeners for name in names}
        with CaptureQueriesContext(connection) as queries:
            assert None not in reading.read(wishes, wishes).states.values()
        return len(queries)

    queries_for(crowd)  # What concerns whom is read once for each version of the event.
    assert queries_for(crowd) == queries_for(crowd[:1])


def test_the_lobby_changes_with_public_rooms_and_not_with_moves_or_private_rooms(sent, client):
    empty = told(listener_for(), "lobby")
    Party("Asha")
    assert told(listener_for(), "lobby") == empty
    party = Party("Bilal", bots=3, is_public=True)
    waiting = told(listener_for(), "lobby")
    party.start()
    playing = told(listener_for(), "lobby")
    party.let_the_server_move()
    assert len({empty, waiting, playing}) == 3
    assert f'data-version="{playing}"' in client.get("/").text


def test_the_console_hears_of_a_report_a_claim_an_appeal_and_chat(sent):
    listener, party = listening(moderator := make_moderator("Meher")), Party()
    names = ("cases", "rooms", f"room:{party.room.code}")

    def changed_by(action):
        before = {name: told(listener, name) for name in names}
        action()
        return [name[:5] for name in names if told(listener, name) != before[name]]

    def report():
        return report_message(party.users[0], party.room.messages.get())

    assert changed_by(lambda: chat.say(party.id, party.users[1].pk, "Hopeless")) == ["room:"]
    assert changed_by(report) == ["cases", "rooms"]
    assert changed_by(lambda: cases.claim(moderator, cases.visible_to(moderator).get())) == [
        "cases"
    ]
    warning = punish(moderator, someone("Dev"), "warning")
    assert changed_by(lambda: sanctions.appeal(someone("Dev"), warning.pk, "No")) == ["cases"]
    assert changed_by(party.start) == ["rooms", "room:"]


def test_the_queue_changes_with_time_only_when_its_page_would(sent, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    listener, versions = listening(someone("Asha")), []
    queue.join(someone("Asha"), 20)
    queue.join(someone("Bilal"), 20)
    for _ in range(20):
        time_machine.shift(1)
        versions.append(reading.read(wishes := [(listener, "queue")], wishes).states[wishes[0]])
    # Bilal's page is silent, and he is unlisted. Then Asha is offered bots.
    assert [versions.index(version) + 1 for version in dict.fromkeys(versions)] == [1, 13, 15]
    assert [ticket.user.name for ticket in Ticket.objects.present()] == ["Asha"]


def test_only_an_answering_queue_page_keeps_its_reader_present(sent, time_machine):
    listener = listening(asha := someone("Asha"))
    queue.join(asha, 20)
    time_machine.move_to(timezone.now() + timedelta(seconds=13), tick=False)
    wishes = [(listener, "queue"), (listener, "calls")]
    reading.read(wishes, awake=wishes[1:])
    assert not Ticket.objects.present().exists()
    queue.step_away(asha)
    reading.read(wishes, awake=wishes)  # Sent just before the goodbye.
    assert not Ticket.objects.present().exists()
    time_machine.shift(4)
    reading.read(wishes, awake=wishes)
    assert Ticket.objects.present().exists()


def test_a_ranked_table_calls_to_the_queue_and_then_to_the_game(sent):
    four = [someone(name) for name in ("Asha", "Bilal", "Chand", "Dev")]
    client = signed_in(four[0])
    for user in four:
        queue.join(user, 20)
    assert calls_to(client) == ["/ranked/"]
    for user in four:
        queue.confirm(user)
    matchmaking.sweep()
    url = queue.current_ranked_room(four[0]).get_absolute_url()
    assert calls_to(client) == [url]
    assert SCRIPT in client.get("/how-to-play/").text
    assert SCRIPT not in client.get(url).text
    assert calls_to(signed_in(someone("Eshan"))) == []


def test_a_call_is_in_the_language_of_its_page(sent):
    Evening(4, venue="online").start()
    (call,) = told(listener_for(signed_in(someone("P01")), "ur"), "calls")["calls"]
    assert not call["label"].isascii()


def test_only_someone_with_something_to_hear_is_given_the_script(sent):
    party = Party("Asha Bilal P01")
    chat.say(party.id, party.users[1].pk, "Hopeless")
    report_message(party.users[0], party.room.messages.get())
    Evening(1, venue="online")
    queue.join(someone("Dev"), 20)

    def those_at(path):
        names = ("Asha", "Bilal", "P01", "Dev", "Eshan")
        return [name for name in names if SCRIPT in signed_in(someone(name)).get(path).text]

    # Bilal, who was reported, must not learn of it.
    assert those_at("/how-to-play/") == ["Asha", "P01", "Dev"]
    assert those_at(party.room.get_absolute_url()) == ["P01", "Dev"]


def test_each_notice_has_a_number_and_is_unread_until_the_page_is_opened(sent):
    client = signed_in(asha := someone("Asha"))
    for _ in range(2):
        warning = punish(make_admin("Root"), asha, "warning")
    assert told(listener_for(client), "notices") == {"expected": False, "number": 2, "unread": True}
    client.get("/account/notices/")
    sanctions.appeal(asha, warning.pk, "It was a joke.")
    assert told(listener_for(client), "notices") == {"expected": True, "number": 2, "unread": False}


def test_a_mail_is_followed_only_by_the_browser_that_asked_for_it(client, time_machine):
    session = client.session
    session[outbox._LAST_LETTER] = Letter.objects.create(to="asha@example.org").pk
    session.save()
    listener = listener_for(client)
    assert (told(listener, "mail"), told(listener_for(), "mail")) == ("waiting", None)
    time_machine.move_to(timezone.now() + timedelta(seconds=9))
    assert told(listener, "mail") == "late"
    Letter.objects.update(state="sent")
    assert told(listener, "mail") == "sent"
