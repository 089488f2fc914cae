"""`up` behind the shipped nginx configuration, with production's variables."""

import json
import re
import signal
import ssl
import subprocess
from contextlib import ExitStack, suppress
from socket import create_connection, create_server

import psutil
import pytest
import requests
import trustme
from websockets.exceptions import ConnectionClosed

from tests.support.client import Visitor
from tests.support.environment import ROOT
from tests.support.news import PersonalSocket
from tests.support.processes import Process, Redis, find_program, free_port, wait_until
from tests.support.schemas import migrated_database
from tests.support.site import READY, Site

TOKEN = "a-token-for-the-scraper"
PRODUCTION = {
    "GETAWAY_ENV": "production",
    "GETAWAY_URL": "https://cards.example.org",
    "GETAWAY_PROXIES": 1,
    "SECRET_KEY": "0123456789" * 5,
    "DATABASE_URL": "postgres://getaway@127.0.0.1:1/getaway",
    "REDIS_URL": "redis://127.0.0.1:1/0",
    "EMAIL_HOST": "127.0.0.1",
    "EMAIL_FROM": "getaway@example.org",
}


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"SECRET_KEY": "", "EMAIL_FROM": ""}, "SECRET_KEY, EMAIL_FROM must be set"),
        ({"SECRET_KEY": "short"}, "SECRET_KEY must have at least 50"),
        ({"GETAWAY_URL": "http://cards.example.org"}, "GETAWAY_URL must begin with https://"),
        ({"GETAWAY_LOG_FORMAT": "xml"}, "GETAWAY_LOG_FORMAT must be one of json, text"),
    ],
)
def test_a_missing_or_wrong_variable_is_named(tmp_path, changes, complaint):
    run = Site(tmp_path, None, **PRODUCTION | changes).manage("up")
    assert (run.returncode, complaint in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_djangos_deployment_checks_pass(tmp_path):
    run = Site(tmp_path, None, **PRODUCTION).manage("check", "--deploy", "--fail-level", "WARNING")
    assert run.returncode == 0, run.stderr


def start_nginx(folder, web_port, plain_port, secure_port, events="events {}"):
    """Only the name, the ports and the paths differ from the shipped file."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "authority.pem")
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    issued.private_key_pem.write_to_path(folder / "privkey.pem")
    text = (ROOT / "config/deploy/nginx.conf").read_text()
    for old, new in {
        "/etc/letsencrypt/live/cards.example.org": folder,
        "/var/log/nginx": folder,
        "https://cards.example.org": f"https://127.0.0.1:{secure_port}",
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{secure_port} ",
        ":8000 ": f":{web_port} ",
        ":8001 ": f":{web_port + 1} ",
    }.items():
        text = text.replace(old, str(new))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"daemon off; master_process off; pid nginx.pid; {events} http {{ {paths}\n{text} }}"
    (folder / "nginx.conf").write_text(whole)
    nginx = find_program("nginx", package="nginx-light", also_in=["/usr/sbin"])
    return Process([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder / "nginx.log")


@pytest.fixture
def production(tmp_path, postgres):
    with ExitStack() as stack:
        redis, plain_port, secure_port = Redis(tmp_path), free_port(), free_port()
        stack.callback(redis.kill)
        variables = PRODUCTION | {
            "GETAWAY_URL": f"https://127.0.0.1:{secure_port}",
            "DATABASE_URL": migrated_database(postgres),
            "REDIS_URL": redis.url,
            "GETAWAY_METRICS_TOKEN": TOKEN,
            "GETAWAY_LOG_LEVEL": "info",
        }
        site = Site(tmp_path, None, **variables)
        stack.callback(site.stop)
        site.port = free_port(in_a_row=2)
        site.launch("up", "manage.py", "up", "--port", site.port, "--web", 2)
        site.processes["nginx"] = start_nginx(tmp_path, site.port, plain_port, secure_port)
        site.processes["up"].wait_for_output(READY, times=2)
        site.url, site.plain_url = variables["GETAWAY_URL"], f"http://127.0.0.1:{plain_port}"
        site.redis = redis
        yield site


def children_of(process, *words):
    children = psutil.Process(process.popen.pid).children()
    return [child for child in children if set(words) <= set(child.cmdline())]


def test_a_site_is_served_watched_mended_and_stopped(production):
    site, up, visitor = production, production.processes["up"], Visitor(production)
    visitor.http.verify = str(site.folder / "authority.pem")
    visitor.http.headers["Origin"] = site.url
    visitor.tls = ssl.create_default_context(cafile=visitor.http.verify)

    def checks():
        with suppress(requests.RequestException):
            return visitor.get("/health/ready").json()["checks"]

    parts = ("database", "redis", "disk", "sweep", "timers", "bots", "chores", "slow", "beat")
    well = dict.fromkeys(parts, "up")
    wait_until(lambda: checks() == well, "readiness", 120)
    home = visitor.http.get(site.plain_url)
    assert (home.url, "max-age" in home.headers["Strict-Transport-Security"]) == (
        f"{site.url}/",
        True,
    )
    sheet = visitor.get(re.search(r"/static/css/site\.\w{12}\.css", home.text)[0])
    assert (sheet.headers["Content-Encoding"], "immutable" in sheet.headers["Cache-Control"]) == (
        "gzip",
        True,
    )

    assert home.headers["Strict-Transport-Security"] == "max-age=86400"

    limit = 2 * 2**20
    for body, status in [
        (bytes(limit), 403),
        (bytes(limit + 1), 413),
        (iter([bytes(limit), b"!"]), 413),
        (bytes(20 * limit), 413),
        (iter([bytes(limit)] * 20), 413),
    ]:
        reply = visitor.http.post(f"{site.url}/games/upload/", body, timeout=60)
        assert (reply.status_code, "at most 2 MB" in reply.text) == (status, status == 413)

    admin_link = site.manage("first_admin").stdout.strip()
    assert "Make me the admin" in visitor.http.get(admin_link).text
    assert "`getaway first_admin`" in up.output()

    code = visitor.open_room(bots=2)
    socket = visitor.socket(code).ready()
    site.call("deal_position", code, ["QH 5C 9S", "2H 6C 3S", "KH 7C 4S"])
    socket.until(lambda: socket.playable).play("QH")
    socket.until(lambda: socket.shown["seq"] == 4 and socket.playable)
    assert PersonalSocket(visitor).hear("calls").next()["state"]["calls"] == []
    assert all(cookie.secure for cookie in visitor.http.cookies)

    assert "getaway_" not in visitor.get("/metrics").text
    scraped = visitor.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).text
    assert "getaway_running_games 1.0" in scraped
    assert 'getaway_worker_up{worker="slow"} 1.0' in scraped
    assert 'getaway_queue_lag_seconds{queue="chores"}' in scraped

    (beat,) = children_of(up, "beat")
    beat.suspend()
    wait_until(lambda: checks() == well | {"sweep": "down", "beat": "down"}, "beat to be missed")
    statuses = [visitor.get(f"/health/{name}").status_code for name in ("ready", "live")]
    assert statuses == [503, 200]
    beat.kill()
    wait_until(lambda: checks() == well, "beat to be restarted", 120)

    for web in children_of(up, "serve"):
        web.terminate()
    with pytest.raises(ConnectionClosed) as closed:
        socket.next("never sent")
    assert closed.value.rcvd.code == 4503
    up.wait_for_output(READY, times=4)
    wait_until(lambda: checks() == well, "nginx to try again")
    back = visitor.socket(code).ready()
    assert back.shown == socket.shown
    back.play(back.playable[0])
    back.until(lambda: back.shown["seq"] > 4)
    assert site.tracebacks() == []

    site.redis.kill()
    wait_until(lambda: checks()["redis"] == "down", "a dead Redis to be noticed")
    site.redis.start()
    wait_until(lambda: checks() == well, "Redis to be found again", 120)

    everyone = psutil.Process(up.popen.pid).children()
    up.popen.send_signal(signal.SIGTERM)
    assert (up.popen.wait(120), [child for child in everyone if child.is_running()]) == (0, [])
    logged = [json.loads(line) for line in up.output().splitlines() if line.startswith("{")]
    assert any("make_due_move" in line["message"] for line in logged)
    written = up.output() + (site.folder / "getaway.log").read_text()
    for secret in (TOKEN, "QH", visitor.http.cookies["sessionid"], PRODUCTION["SECRET_KEY"]):
        assert not re.search(rf"\b{secret}\b", written)
    assert not re.search(r"/first-admin/\w", written)
    kept = list((site.folder / "data").rglob("*"))
    assert any(path.name.startswith("beat-schedule") for path in kept)
    assert [path for path in kept if path.stat().st_mode & 0o077] == []


def test_debians_nginx_carries_more_sockets_than_it_came_with_room_for(tmp_path):
    find_program("nginx", package="nginx-light", also_in=["/usr/sbin"])
    raising = ["sed", "-E", "-f", ROOT / "config/deploy/nginx-limits.sed"]
    raised = subprocess.check_output([*raising, "/etc/nginx/nginx.conf"], text=True)
    assert subprocess.check_output(raising, input=raised, text=True) == raised
    events = re.search(r"worker_rlimit_nofile \d+;\nevents {.*?}", raised, re.S)[0]
    assert {*re.findall(r"\d+", events)} == {"65536", "16384"}

    web_port, port = free_port(in_a_row=2), free_port()
    with ExitStack() as stack:
        web = stack.enter_context(create_server(("127.0.0.1", web_port)))
        web.settimeout(30)
        nginx = start_nginx(tmp_path, web_port, free_port(), port, events)
        stack.callback(nginx.kill)
        wait_until((tmp_path / "nginx.pid").exists, "nginx")
        tls = ssl.create_default_context(cafile=tmp_path / "authority.pem")
        for _ in range(400):
            plain = create_connection(("127.0.0.1", port), timeout=30)
            player = stack.enter_context(tls.wrap_socket(plain, server_hostname="127.0.0.1"))
            player.sendall(b"GET /ws/ HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\n\r\n")
            stack.enter_context(web.accept()[0]).sendall(b"HTTP/1.1 101 Switching\r\n\r\n")
            assert player.recv(12) == b"HTTP/1.1 101"
