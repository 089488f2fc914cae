import json
import socket as sockets
import subprocess
import sys
from random import Random

import psutil
import pytest
from websockets.sync.client import connect

from games.sockets.messages import KINDS
from tests.fuzz.mutating import damaged_bytes, damaged_json
from tests.support.client import Visitor, unique
from tests.support.environment import ROOT, clean_environment
from tests.support.processes import wait_until


@pytest.mark.parametrize("reader", ["record", "roster"])
def test_a_reader_reads_or_refuses_within_its_caps(tmp_path, reader):
    environment = clean_environment(GETAWAY_DATA=tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    command = [sys.executable, "-m", "tests.fuzz.readers", reader, "3000", "1"]
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout).keys() == {"read", "refused"}


def damaged_message(good, rng):
    if rng.random() < 0.7:
        return json.dumps(damaged_json(good, rng))
    return damaged_bytes(json.dumps(good).encode(), rng).decode(errors="replace")


def test_no_message_breaks_or_hangs_a_room_socket(site):
    rng, web = Random(1), psutil.Process(site.processes["web"].popen.pid)
    memory = web.memory_info().rss
    for _ in range(5):
        host = Visitor(site)
        code = host.open_room(bots=2, take_cards="free")
        host.post(f"/r/{code}/start/")
        for _ in range(8):  # A socket may send thirty messages a second.
            socket = host.socket(code).ready()
            for _ in range(25):
                good = {
                    "do": rng.choice(KINDS),
                    "card": rng.choice([*socket.hand, "AS"]),
                    "text": "Hello",
                }
                socket.connection.send(damaged_message(good | socket.shown, rng))
            socket.connection.send(b"The last, and the only one in binary")
            while "binary" not in socket.next("refused"):
                pass
            socket.close()
    assert web.memory_info().rss - memory < 100 * 1024**2


def test_no_message_breaks_or_hangs_a_bot_socket(site):
    rng, token = Random(1), site.call("make_bot", unique("Owner"), unique("Fuzzer"))
    address, headers = f"{site.url.replace('http', 'ws')}/ws/bot/v1/", f"Bearer {token}"
    good = {"do": "play", "card": "AS", "game": "abcdefghijkm", "seq": 3}
    for _ in range(6):
        with connect(address, additional_headers={"Authorization": headers}, proxy=None) as bot:
            assert json.loads(bot.recv(30))["type"] == "hello"
            for _ in range(90):
                bot.send(damaged_message(good, rng))
                assert json.loads(bot.recv(30))["code"] in ("malformed", "stale")


def test_a_client_that_stops_reading_is_dropped_while_its_table_plays_on(site):
    host = Visitor(site)
    code = host.open_room(bots=2)
    cookies = "; ".join(f"{name}={value}" for name, value in host.http.cookies.items())
    with sockets.create_connection(("127.0.0.1", site.port)) as deaf:
        handshake = (
            f"GET /ws/r/{code}/ HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nOrigin: {site.url}\r\n"
            f"Cookie: {cookies}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        deaf.sendall(handshake.encode())
        assert b"101" in deaf.recv(20)
        socket = host.socket(code).ready()
        host.post(f"/r/{code}/start/")
        socket.play_to_the_end(min)

        def is_dropped():
            links = psutil.Process(site.processes["web"].popen.pid).net_connections()
            return deaf.getsockname() not in [link.raddr for link in links]

        wait_until(is_dropped, "the server to hang up")
    assert socket.next("beat")
