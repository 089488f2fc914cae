"""The personal socket: what it would tell someone, a real one, and scenes for `Site.call`."""

import json
import time
from datetime import timedelta
from unittest.mock import AsyncMock, patch

from django.utils import timezone
from websockets.sync.client import connect

from accounts.models import User
from accounts.players import credential_for
from games.models import Room, Ticket
from games.news import reading, subjects
from games.ranked import queue
from tests.support.client import unique
from tests.support.events import Evening, someone
from tests.support.staff import make_admin, punish
from tests.support.tables import Party, signed_in
from tournaments.events import control, field, progress
from tournaments.events.lock import locked_event, store
from tournaments.models import Event


def listener_for(client=None, language="en"):
    key = client.session.session_key if client else ""
    return reading.Listener(key, credential_for(key), language)


def told(listener, name):
    return reading.read([(listener, name)]).states[listener, name]


def calls_to(client):
    return [call["url"] for call in told(listener_for(client), "calls")["calls"]]


class PersonalSocket:
    def __init__(self, visitor, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
        address = f"{visitor.url.replace('http', 'ws')}/ws/me/"
        options = {"additional_headers": {"Cookie": cookies}, "proxy": None, "legacy": True}
        options["ssl"] = visitor.tls
        self.connection = connect(address, origin=origin or visitor.url, **options)

    def hear(self, *names):
        self.connection.send(json.dumps({"hear": names}))
        return self

    def next(self):
        while "beat" in (message := json.loads(self.connection.recv(30))):
            pass
        return message


def stage_event(*names):
    """An online event of two rounds, at one table that bots fill. Returns its id and address."""
    evening = Evening(
        0, someone(unique("Organiser")), venue="online", round_count=2, turn_seconds=0
    )
    for name in names:
        evening.add(name)
    evening.do(field.add_bots, "baseline", 4 - len(names))
    return evening.id, evening.url


def stage_entrants(count):
    """Returns the event's id, its subject and each entrant's session."""
    event = Evening(0, venue="online", capacity=count).event
    users = [User.objects.create(username=f"Entrant{number}") for number in range(count)]
    for user in users:
        event.entries.create(user=user, name=user.name)
    return event.pk, f"event:{event.key}", [signed_in(user).session.session_key for user in users]


def touch_event(event_id, is_paused=False):
    """Returns the time just before its commit."""
    with locked_event(event_id) as event:
        event.is_paused = is_paused
        store(event)
        return time.time()


def _evening(event_id):
    evening = Evening.__new__(Evening)
    evening.id, evening.organiser = event_id, Event.objects.get(pk=event_id).log.last().actor
    return evening


def start_event(event_id):
    """Returns the address of its table."""
    return _evening(event_id).start().tables[0].room.get_absolute_url()


def change_round(event_id):
    evening = _evening(event_id)
    Party.in_room(evening.tables[0].room).finish()
    progress.sweep()
    return evening.release().tables[0].room.get_absolute_url()


def cancel_event(event_id):
    _evening(event_id).do(control.cancel)


def statuses(event_id):
    return list(Event.objects.get(pk=event_id).entries.values_list("status", flat=True))


def offer_bots(name):
    Ticket.objects.filter(user__username=name).update(joined_at=timezone.now() - timedelta(hours=1))


def ticket_of(name):
    ticket = Ticket.objects.filter(user__username=name)
    return {
        "is_present": ticket.present().exists(),
        "seen_at": str(ticket.get().seen_at),
        "joined_at": str(ticket.get().joined_at),
    }


def go_unheard(name, seconds):
    ago = timezone.now() - timedelta(seconds=seconds)
    Ticket.objects.filter(user__username=name).update(seen_at=ago)


def deal_ranked_game(name):
    offer_bots(name)
    queue.fill_with_bots(user := User.objects.get(username=name))
    return queue.current_ranked_room(user).get_absolute_url()


def empty_the_queue():
    Ticket.objects.all().delete()


def warn(name):
    punish(make_admin("Warden"), someone(name), "warning")


def warn_without_a_word(name):
    """As when Redis loses the message."""
    with patch.object(subjects, "_post", AsyncMock()):
        warn(name)


def deal_to_an_absent_host(code):
    party = Party.in_room(Room.objects.get(code=code))
    for name in ("Bilal", "Chand"):
        party.arrive(unique(name))
    party.deal("2S 3S", "KS QS", "6S 7S").go_offline(0)
