"""The personal socket of a running site: its limits, and what it makes up for."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.sockets.personal import MAX_MESSAGE_BYTES, MAX_MESSAGES_A_SECOND, MAX_SUBJECTS
from tests.support.client import Visitor
from tests.support.news import PersonalSocket


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(socket.next, None))
    return closed.value.rcvd.code


def test_what_is_past_a_limit_is_refused_by_name_and_the_socket_goes_on(site):
    socket = PersonalSocket(Visitor(site))
    for message, cause in [
        (b"binary", "must be text"),
        ('{"hear": []}'.ljust(MAX_MESSAGE_BYTES + 1), "at most 1024 bytes"),
        ("[" * 1000, "must be JSON"),
        ("[]", "must be JSON"),
        ('{"hear": "lobby"}', "must be JSON"),
        ('{"hear": [1]}', "is named like"),
        ('{"hear": ["event:\\u0000"]}', "is named like"),
        (json.dumps({"hear": ["lobby"] * (MAX_SUBJECTS + 1)}), "at most 16 subjects"),
    ]:
        socket.connection.send(message)
        assert cause in socket.next()["refused"]
    names = [f"event:{number}" for number in range(MAX_SUBJECTS - 1)]
    socket.connection.send(json.dumps({"hear": [*names, "lobby"]}).ljust(MAX_MESSAGE_BYTES))
    states = {news["subject"]: news["state"] for news in (socket.next() for _ in range(16))}
    assert [name for name, state in states.items() if state] == ["lobby"]
    socket.connection.close()


def test_a_flood_closes_it_and_another_site_cannot_open_it(site):
    socket = PersonalSocket(Visitor(site))
    with socket.connection.protocol_mutex:
        for _ in range(2 * MAX_MESSAGES_A_SECOND + 1):
            socket.connection.protocol.send_text(b'{"hear": []}')
        socket.connection.send_data()
    assert close_code(socket) == 4429
    with pytest.raises(InvalidStatus):
        PersonalSocket(Visitor(site), origin="http://example.org")


def test_a_change_that_nobody_announced_is_told_and_signing_out_ends_it(site):
    player = Visitor(site)
    player.sign_up()
    socket = PersonalSocket(player).hear("notices")
    assert socket.next()["state"]["number"] == 0
    site.call("news.warn_without_a_word", player.name)
    assert socket.next()["state"] == {"expected": False, "number": 1, "unread": True}
    player.post("/accounts/logout/")
    assert close_code(socket) == 4401


def test_a_crowd_that_hears_of_one_change_is_told_to_spread_its_requests(site):
    player = Visitor(site)
    player.sign_up()
    event_id, url = site.call("news.stage_event", player.name)
    crowd = [PersonalSocket(Visitor(site)).hear(f"event:{url.split('/')[-2]}") for _ in range(30)]
    for socket in crowd:
        socket.next()
    site.call("news.cancel_event", event_id)
    assert {socket.next()["within"] for socket in crowd} == {29 * 20}
    for socket in crowd:
        socket.connection.close()
