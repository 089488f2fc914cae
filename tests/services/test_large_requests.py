"""A body over the limit is refused in words, and never stored."""

import json
import re
import socket
from http.client import HTTPResponse

import psutil
import pytest
from django.conf import settings

from games.replays import uploads
from tests.support.client import Visitor
from tests.support.environment import ROOT
from tests.support.processes import wait_until
from tournaments.roster import MAX_FILE_BYTES

LIMIT = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
MEGABYTE = bytes(2**20)


def send(site, head, *parts):
    link = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    link.sendall(f"{head}\r\nHost: 127.0.0.1\r\n\r\n".encode())
    for part in parts:
        link.sendall(part)
    return link


@pytest.mark.parametrize(
    "start",
    [
        "POST /games/upload/ HTTP/1.1",
        "POST /games/upload/ HTTP/1.1\r\nExpect: 100-continue",
        "POST /admin/login/ HTTP/1.0",
        "PUT /no-such-page HTTP/1.1",
        "GET /static/css/base.css HTTP/1.1",
        "GET /ws/bot/v1/ HTTP/1.1\r\nUpgrade: websocket\r\nConnection: Upgrade",
    ],
)
def test_the_refusal_comes_before_a_byte_of_the_body(site, start):
    with send(site, f"{start}\r\nContent-Length: {LIMIT + 1}") as link, link.makefile("rb") as file:
        reply = file.read()
    assert (reply.split()[1], b"at most 2 MB" in reply) == (b"413", True)


@pytest.mark.parametrize("chunked", [False, True])
def test_100_mb_costs_under_30(site, chunked):
    web = psutil.Process(site.processes["web"].popen.pid)
    Visitor(site).get("/too-large/")
    sizes = [web.memory_info().rss]
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {100 * 2**20}"
    head = "POST /games/upload/ HTTP/1.1\r\nContent-Type: multipart/form-data; boundary=a"
    with send(site, f"{head}\r\n{framing}") as link:
        for _ in range(100):
            link.sendall(b"100000\r\n" + MEGABYTE + b"\r\n" if chunked else MEGABYTE)
            sizes.append(web.memory_info().rss)
        link.sendall(b"0\r\n\r\n" if chunked else b"")
        with HTTPResponse(link) as reply:
            reply.begin()
            assert (reply.status, b"That was too large" in reply.read()) == (413, True)
        port = link.getsockname()[1]
    assert max(*sizes, web.memory_info().rss) - sizes[0] < 30 * 2**20
    wait_until(lambda: all(c.raddr[1:] != (port,) for c in web.net_connections()), "the close", 20)


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(("size", "status"), [(LIMIT, 403), (LIMIT + 1, 413)])
def test_the_limit_is_exact(site, chunked, size, status):
    body = iter([bytes(size)]) if chunked else bytes(size)
    assert Visitor(site).http.post(f"{site.url}/games/upload/", body).status_code == status


def test_an_htmx_post_is_told_on_its_page_and_in_its_language(site):
    headers = {"HX-Request": "true", "Accept-Language": "ur"}
    reply = Visitor(site).http.post(f"{site.url}/clubs/new/", bytes(LIMIT + 1), headers=headers)
    assert (reply.status_code, reply.headers["HX-Reswap"]) == (413, "none")
    assert "2" in json.loads(reply.headers["HX-Trigger"])["refused"]["text"]
    assert reply.headers["Content-Language"] == "ur"


def test_the_largest_uploads_fit_and_nginx_agrees():
    pasted_and_a_file, other_fields = 2 * MAX_FILE_BYTES, 10_000
    assert max(pasted_and_a_file, uploads.MAX_BYTES) + other_fields < LIMIT
    nginx = (ROOT / "config/deploy/nginx.conf").read_text()
    assert int(re.search(r"client_max_body_size (\d+)m;", nginx)[1]) * 2**20 == LIMIT
