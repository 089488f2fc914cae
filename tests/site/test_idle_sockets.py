"""What a process does for its idle sockets is spread out, however many there are."""

import json
import subprocess
import sys

from tests.support.environment import ROOT, clean_environment

# Importing Daphne installs its event loop, so this has a process of its own.
_TIMES = """
import asyncio, json
from unittest.mock import patch
from config.server import SiteServer, twisted_loop

server = SiteServer("127.0.0.1", 0, print)
server.start_loops = lambda: None
server.connections = dict.fromkeys(range(10_000))
with patch.object(twisted_loop, "call_later") as later:
    server.application_checker()
    server.timeout_checker()

from daphne.http_protocol import HTTPFactory
from daphne.ws_protocol import WebSocketFactory
server.http_factory, server.ws_factory = HTTPFactory(server), WebSocketFactory(server)
server._get_ready()
asyncio.set_event_loop(twisted_loop)
timer, now = server.ws_factory._batched_timer, twisted_loop.time()
pings = [timer.call_later(12, print).when() - now for _ in range(1000)]
print(json.dumps([[call.args[0] for call in later.call_args_list], pings]))
"""


def test_pings_are_scattered_and_checks_of_every_connection_are_put_off(tmp_path):
    command = [sys.executable, "manage.py", "shell", "-v", "0", "-c", _TIMES]
    options = {"env": clean_environment(GETAWAY_DATA=tmp_path), "cwd": ROOT, "text": True}
    checks, pings = json.loads(subprocess.check_output(command, **options))
    assert checks == [5, 5]
    assert len({round(seconds, 1) for seconds in pings}) > 10
    assert min(pings) > 10
