"""What a real server answers when its queues are full, and that it lets a hall in."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.client import Visitor
from tests.support.filling import seeming_full

A_BROWSER = {"Accept": "text/html"}


def test_players_checks_and_files_get_in_and_the_rest_are_told_when_to_come_back(site):
    player, host = Visitor(site), Visitor(site)
    playing, waiting = player.open_room(bots=3), host.open_room()
    player.post(f"/r/{playing}/start/")
    with seeming_full(site):
        for path in ("/health/live", "/static/img/icon.svg", "/version", "/service-worker.js"):
            assert "Retry-After" not in host.get(path).headers, path
        assert host.get("/metrics", allow_redirects=False).status_code != 503
        assert 'id="room"' in player.get(f"/r/{playing}/").text
        socket = player.socket(playing).ready()
        assert socket.hand
        socket.close()

        for who, path in ((player, "/"), (host, f"/r/{playing}/"), (host, f"/r/{waiting}/")):
            page = who.get(path, headers=A_BROWSER)
            assert (page.status_code, page.headers["Retry-After"]) == (503, "3")
        assert "The site is busy" in page.text
        assert (page.headers["Cache-Control"], len(page.content) < 4000) == ("no-store", True)
        urdu = host.get("/", headers=A_BROWSER | {"Accept-Language": "pa-PK"})
        assert '<html lang="ur" dir="rtl">' in urdu.text
        api = host.get("/api/v1/openapi.json")
        assert (api.status_code, api.headers["Access-Control-Allow-Origin"]) == (503, "*")
        assert "busy" in api.json()["detail"]

        socket = host.socket(waiting)
        assert socket.read() == {"retry_after": 3}
        with pytest.raises(ConnectionClosed, match="4503"):
            socket.read()
        sockets = site.url.replace("http", "ws")
        with connect(f"{sockets}/ws/me/", origin=site.url, proxy=None) as personal:
            assert json.loads(personal.recv(30)) == {"retry_after": 3}
        with pytest.raises(InvalidStatus) as refusal, connect(f"{sockets}/ws/bot/v1/", proxy=None):
            pass
        handshake = refusal.value.response
        assert (handshake.status_code, handshake.headers["Retry-After"]) == (503, "3")
    assert host.get("/").status_code == 200


def test_the_busy_page_holds_only_a_form_that_is_ours_and_has_no_secret(site):
    def carried(origin=site.url, **content):
        headers = A_BROWSER | {"Origin": origin}
        page = Visitor(site).http.post(f"{site.url}/rooms/new/", headers=headers, **content)
        fields = re.findall(r'<input type="hidden" name="(.*?)" value="(.*?)">', page.text)
        assert (page.status_code, "X-Unsent" in page.headers) == (503, not fields)
        return fields

    with seeming_full(site):
        assert carried(data={"name": '"><b>', "note": ""}) == [
            ("name", "&quot;&gt;&lt;b&gt;"),
            ("note", ""),
        ]
        assert not carried("http://elsewhere.test", data={"name": "a"})
        assert not carried("http://[", data={"name": "a"})
        assert not carried(data={"login": "a", "password": "b"})
        assert not carried(data={"name": "a" * 40_000})
        assert not carried(data={"name": "a"}, files={"record": b"b"})


def test_slow_senders_hold_no_place(site):
    start = b"POST /rooms/new/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\nname="
    with ExitStack() as links:
        for _ in range(20):
            links.enter_context(create_connection(("127.0.0.1", site.port))).sendall(start)
        assert Visitor(site).get("/offline/unreachable/").status_code == 200


def test_a_hall_that_opens_a_page_together_is_let_in(site):
    def ask(_):
        return Visitor(site).get("/offline/unreachable/").status_code

    with ThreadPoolExecutor(40) as phones:
        assert set(phones.map(ask, range(40))) == {200}
