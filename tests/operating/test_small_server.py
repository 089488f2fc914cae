"""The recipe for one small server: its own files, and Debian's Caddy with a local certificate."""

import re
import ssl
import zipfile
from configparser import ConfigParser
from contextlib import ExitStack, suppress
from random import Random

import pytest
import requests

from config.ops import backups
from tests.operating.test_backups import RELEASES, rows_in
from tests.support.client import PASSWORD, Visitor
from tests.support.environment import ROOT, clean_environment, settings_from
from tests.support.processes import Process, find_program, free_port, wait_until
from tests.support.site import READY, Site

RECIPE = ROOT / "config/deploy/small"
VARIABLES = dict(re.findall(r"^(\w+)=(.*)", (RECIPE / "getaway.env").read_text(), re.M))


def start_caddy(folder, web_port, plain_port, secure_port):
    """Only the name, the ports and the paths differ from the shipped file."""
    local = (
        f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {plain_port}\n"
        f"https_port {secure_port}\nservers {{\nprotocols h1 h2\n}}\n"
    )
    text = (RECIPE / "Caddyfile").read_text().replace("{\n", "{\n" + local, 1)
    text = text.replace("cards.example.org", "localhost").replace(":8000", f":{web_port}")
    (folder / "Caddyfile").write_text(text)
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], folder)
    command = [find_program("caddy", package="caddy"), "run", "--config", folder / "Caddyfile"]
    return Process(command, folder / "caddy.log", env=clean_environment(**homes))


def visitor_of(site):
    visitor = Visitor(site)
    visitor.http.verify = str(site.folder / "caddy/pki/authorities/local/root.crt")
    visitor.http.headers["Origin"] = site.url
    visitor.tls = ssl.create_default_context(cafile=visitor.http.verify)
    return visitor


@pytest.fixture
def small(tmp_path):
    """It starts on the first release's data, as an upgrade would."""
    unit = ConfigParser(interpolation=None)
    unit.read(RECIPE / "getaway.service")
    plain_port, secure_port = free_port(), free_port()
    variables = {k: v for k, v in VARIABLES.items() if not v.startswith("/var/")}
    variables |= {"GETAWAY_URL": f"https://localhost:{secure_port}", "GETAWAY_BACKUPS_KEPT": 7}
    site = Site(tmp_path, 0.02, **variables)
    zipfile.ZipFile(RELEASES[0] / "data.zip").extractall(tmp_path / "data")
    with ExitStack() as stack:
        stack.callback(site.stop)
        _, *command = unit["Service"]["ExecStart"].replace("8000", str(site.port)).split()
        site.processes["caddy"] = start_caddy(tmp_path, site.port, plain_port, secure_port)
        site.launch("web", "manage.py", *command).wait_for_output(READY)
        site.processes["caddy"].wait_for_output("certificate obtained")
        site.url, site.plain_url = variables["GETAWAY_URL"], f"http://localhost:{plain_port}"
        yield site


@pytest.mark.long
def test_an_upgraded_site_is_backed_up_first_and_played_through_caddy(small):
    (backup,) = (small.folder / "data/getaway-backups").glob("*.zip")
    backups.check(backup)
    released = rows_in(RELEASES[0] / "backup.zip")
    assert rows_in(backup)["games_storedmove"] == released["games_storedmove"]
    assert rows_in(backup).keys() == released.keys()

    player = visitor_of(small)
    assert player.http.get(small.plain_url, allow_redirects=False).status_code == 308
    assert player.get("/").headers["Strict-Transport-Security"] == "max-age=86400"
    assert player.name in player.sign_up().text
    code = player.open_room(bots=3)
    socket = player.socket(code).ready()
    player.post(f"/r/{code}/start/")
    socket.play_to_the_end(Random(0).choice)
    assert socket.is_over
    assert all(cookie.secure for cookie in player.http.cookies)
    too_large = player.http.post(f"{small.url}/games/upload/", bytes(2 * 2**20 + 1), timeout=60)
    assert "at most 2 MB" in too_large.text

    visitor_of(small).post("/accounts/password/reset/", email=f"{player.name}@example.org")
    second = small.manage("serve", "--port", str(free_port()))
    assert (second.returncode, "already running" in second.stderr) == (1, True)

    small.kill_web()
    with suppress(requests.RequestException):
        player.http.get(f"{small.url}/accounts/password/reset/key/1-secret/", timeout=20)
    wait_until(lambda: "refused" in small.processes["caddy"].output(), "Caddy to log its failure")
    logs = "".join(process.output() for process in small.processes.values())
    assert not re.search(f"/reset/key/|/confirm-email/|Traceback|{PASSWORD}", logs)


def test_it_passes_djangos_deployment_checks(tmp_path):
    variables = {k: v for k, v in VARIABLES.items() if not v.startswith("/var/")}
    run = Site(tmp_path, None, **variables).manage("check", "--deploy", "--fail-level", "WARNING")
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"GETAWAY_DATA": ""}, "GETAWAY_DATA must be set"),
        ({"EMAIL_HOST": ""}, "set EMAIL_HOST=none"),
        ({"REDIS_URL": "redis://127.0.0.1:1"}, "SECRET_KEY, DATABASE_URL must be set"),
        ({"DATABASE_URL": "postgres://127.0.0.1:1/a"}, "SECRET_KEY, REDIS_URL must be set"),
        ({"GETAWAY_URL": "http://cards.example.org"}, "must begin with https://"),
        ({"GETAWAY_BACKUP_HOURS": "0"}, "GETAWAY_BACKUP_HOURS must be at least 1"),
    ],
)
def test_it_has_productions_safety_checks(tmp_path, changes, complaint):
    with pytest.raises(SystemExit, match=complaint):
        settings_from("site", **VARIABLES | {"GETAWAY_DATA": tmp_path} | changes)
