"""The socket protocol, against a running server."""

import json
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import PASSWORD, Visitor
from tests.support.screens import path_in, screen_socket, ticket_at

HANDS = ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S"]


@pytest.fixture
def host(site):
    visitor = Visitor(site)
    visitor.sign_up()
    return visitor


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never sent")
    return closed.value.rcvd.code if closed.value.rcvd else None


def test_every_bad_message_gets_a_reason_and_changes_nothing(site, host):
    code = host.open_room(bots=2)
    site.call("deal_position", code, HANDS)
    socket = host.socket(code).ready()

    def move(**fields):
        return json.dumps({"do": "play", "card": "QH", **socket.shown} | fields)

    for message, reason in [
        ("not json", "not a JSON object"),
        ("[1]", "not a JSON object"),
        ("[" * 2000, "not a JSON object"),
        (b"\x00\x01", "not binary"),
        ("x" * 100_000, "the limit is 2048 bytes"),
        ("{}", "“do”"),
        (move(do="draw"), "“do”"),
        (move(do="drop"), "“do”"),
        (move(do=["play"]), "“do”"),
        (move(card="ZZ"), "“card”"),
        (move(card={}), "“card”"),
        (move(seq="0"), "“seq”"),
        (move(seq=False), "“seq”"),
        (move(seq=10**40), "already moved on"),
        (move(game="\x00\ud800"), "already moved on"),
        (move(card="KH"), "You do not hold that card."),
        (move(card="2H", seat=1), "You do not hold that card."),
        (move(do="offer"), "only when two players are left"),
        (move(do="take"), "Take Cards is off"),
        (move(do="cancel_take"), "not waiting to take"),
        (move(do="chat", text=5), "“text”"),
    ]:
        socket.connection.send(message)
        assert reason in socket.next("refused")
    assert site.call("latest_game", code)["record"]["moves"] == []
    socket.play("QH")
    assert "QH" not in socket.until(lambda: socket.shown["seq"] > 0).hand


def test_two_tabs_show_one_seat_and_make_one_move(site, host):
    code = host.open_room(bots=1)
    Visitor(site, "Bilal").join(code)
    site.call("deal_position", code, HANDS)
    tabs = [host.socket(code).ready() for _ in range(2)]
    for tab, card in zip(tabs, ("QH", "5C"), strict=True):
        tab.play(card)
        tab.play(card)
    for tab in tabs:
        tab.until(
            lambda tab=tab: tab.shown["seq"] == 2 and any("refused" in m for m in tab.messages)
        )
    assert tabs[0].hand == tabs[1].hand
    assert len(tabs[0].hand) == 2


def test_only_what_changed_is_sent_again(site, host):
    code = host.open_room(bots=2)
    site.call("deal_position", code, HANDS)
    socket = host.socket(code).ready()
    socket.play("QH")
    assert set(socket.next("html")) == {"seat-s", "trick", "status", "hand", "why"}


def test_a_huge_message_or_a_flood_closes_only_that_socket(host):
    code = host.open_room()
    huge, flood, torrent, calm = (host.socket(code).ready() for _ in range(4))
    with suppress(ConnectionClosed):
        huge.connection.send("x" * 200_000)
    assert closing_code(huge) in (1009, None)
    with suppress(ConnectionClosed):
        for _ in range(100):
            flood.connection.send("x")
    assert closing_code(flood) == 4429
    with suppress(ConnectionClosed):
        for _ in range(20_000):
            torrent.connection.send("x")
    assert closing_code(torrent) in (4429, None)
    assert calm.next("beat")


def test_a_stranger_learns_nothing_not_even_that_the_room_exists(site, host):
    code = host.open_room()
    stranger = Visitor(site)
    stranger.open_room()
    for visitor in (stranger, Visitor(site)):
        for guess in (code, "BBBBBB"):
            socket = visitor.socket(guess)
            assert (closing_code(socket), socket.messages) == (4403, [])


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_another_origin_is_refused_even_on_the_same_host(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        host.socket(host.open_room(), origin=origin)


def test_an_unknown_path_is_refused(host):
    with pytest.raises(InvalidStatus, match="403"):
        host.socket("abc")


def test_after_signing_out_a_socket_cannot_move_and_a_silent_one_is_closed(site, host):
    code = host.open_room(bots=2)
    site.call("deal_position", code, HANDS)
    active, silent = host.socket(code).ready(), host.socket(code).ready()
    host.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - it may be closed before the send
        active.play("QH")
        active.next("never sent")
    assert closing_code(silent) == 4401
    assert site.call("latest_game", code)["record"]["moves"] == []


def test_a_password_changed_elsewhere_closes_the_socket(site, host):
    socket = host.socket(host.open_room()).ready()
    elsewhere = Visitor(site)
    elsewhere.post("/accounts/login/", login=host.name, password=PASSWORD)
    new = {"password1": "over the hills", "password2": "over the hills"}
    elsewhere.post("/accounts/password/change/", oldpassword=PASSWORD, **new)
    assert closing_code(socket) == 4401


def test_an_update_that_the_layer_lost_arrives_with_its_moves_told(site, host):
    code = host.open_room(bots=2)
    socket = host.socket(code).ready()
    # Another process's in-memory layer reaches no socket here, just as a lost message would not.
    site.call("deal_position", code, ["QH 5C", "2H", "KH"], 1)
    socket.until(lambda: socket.playable)
    assert socket.said[1:] == [
        "A new game is dealt. You hold 2 cards.",
        *(line for line in socket.said[2:] if line.endswith("to lead.")),
        "Koel (bot) leads the Two of Hearts.",
        "Mynah (bot) plays the King of Hearts.",
        "Your turn: follow Hearts.",
    ]


def test_a_tvs_socket_takes_only_a_ticket_and_hears_neither_hand_nor_chat(site, host):
    code = host.open_room(bots=2)
    site.call("deal_position", code, HANDS)
    path = path_in(host.post(f"/r/{code}/tv/link/"))
    ticket, cookie = ticket_at(site, path), f"sessionid={host.http.cookies['sessionid']}"
    for wrong in ("", path[4:].upper(), code, ticket[:-1], "%00"):
        assert closing_code(screen_socket(site.url, wrong)) == 4403
    assert closing_code(screen_socket(site.url, ticket, page="x" * 21)) == 4403
    screens = [screen_socket(site.url, ticket, Cookie=cookie) for _ in range(4)]
    assert all(screen.next("version") for screen in screens)
    assert closing_code(screen_socket(site.url, ticket)) == 4403

    screens[3].play("QH")
    assert closing_code(screens[3]) == 4429
    player, tv = host.socket(code).ready(), screens[0]
    player.send(do="chat", text="A family secret")
    player.next("chat_sent")
    player.play("QH")
    tv.until(lambda: any("Queen of Hearts" in line for line in tv.said))
    assert not any(word in str(tv.messages) for word in ("secret", "Five of", "Nine of"))

    host.post(f"/r/{code}/tv/off/")
    assert [closing_code(screen) for screen in screens[:3]] == [4403] * 3
