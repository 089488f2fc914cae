"""What Windows, and machines that numba is not made for, lack. Linux is made to lack it here."""

import ast
import re
import socket
from contextlib import ExitStack, suppress

import pytest
import requests
from packaging.requirements import Requirement

from tests.support.client import PASSWORD, Visitor
from tests.support.environment import ROOT, settings_from
from tests.support.processes import wait_until
from tests.support.site import running_site

MOST = 20
NO_NUMBA = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None"
FEW_SOCKETS = f"""
from tests.support.quick_settings import *
MOST_CONNECTIONS = {MOST}
"""


@pytest.fixture(scope="module")
def poor_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("poor")
    (folder / "sitecustomize.py").write_text(NO_NUMBA)
    (folder / "few_sockets.py").write_text(FEW_SOCKETS)
    variables = {
        "PYTHONPATH": folder,
        "PYTHONIOENCODING": "cp1252",
        "DJANGO_SETTINGS_MODULE": "few_sockets",
        "TEST_PAUSE_FACTOR": 0,
        "GETAWAY_LADDER_PERCENT": 25,
    }
    with running_site(folder, pause_factor=None, **variables) as site:
        yield site
        assert site.tracebacks() == []


def test_redirected_output_holds_any_script(poor_site):
    fields = {"username": "عائشہ", "email": "aisha@example.org", "password1": PASSWORD}
    assert Visitor(poor_site).post("/accounts/signup/", **fields).ok
    poor_site.processes["web"].wait_for_output("عائشہ")


def test_no_text_file_is_left_to_the_systems_encoding():
    def is_left(call):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        words = [arg.value for arg in call.args if isinstance(arg, ast.Constant)]
        is_zip = ast.unparse(call.func) == "archive.open"
        is_binary = is_zip or any(word in ("rb", "wb", "ab", "xb") for word in words)
        takes_text = name in ("open", "fdopen", "read_text", "write_text") and not is_binary
        return takes_text and "encoding" not in {keyword.arg for keyword in call.keywords}

    packages = ("accounts", "config", "games", "tournaments", "static")
    assert [
        f"{path}:{node.lineno}"
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and is_left(node)
    ] == []


def test_a_full_server_turns_newcomers_away_and_its_games_go_on(poor_site, monkeypatch):
    visitor = Visitor(poor_site)
    code = visitor.open_room(bots=2)
    table = visitor.socket(code).ready()
    poor_site.call("deal_position", code, ["QH 5C", "2H 6C", "KH 7C"])
    with ExitStack() as crowd:
        for _ in range(MOST - 1):
            crowd.enter_context(socket.create_connection(("127.0.0.1", poor_site.port)))
        with pytest.raises(requests.ConnectionError):
            visitor.get("/")
        poor_site.processes["web"].wait_for_output(f"allows {MOST} connections at once", times=2)
        table.play_to_the_end(min)

    def home():
        with suppress(requests.ConnectionError):
            return visitor.get("/")

    assert wait_until(home, "room to be made").headers["Connection"] == "close"
    table.close()
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        assert 0 < settings_from("site")["MOST_CONNECTIONS"] < 512


def test_without_numba_the_other_bots_play_and_are_ranked(poor_site):
    visitor = Visitor(poor_site)
    code = visitor.open_room()
    assert visitor.post(f"/r/{code}/bots/", bot="expert").status_code == 409
    room = visitor.post("/play/bots/", level="steady").url.split("/")[-2]
    table = visitor.socket(room).ready()
    table.until(lambda: table.playable).send(do="hint")
    assert table.next("refused") == "The coach cannot run on this site’s computer."
    table.close()

    wait_until(lambda: "<table" in visitor.get("/bots/").text, "the ladder's first figures")
    ladder = visitor.get("/bots/").text
    assert ("steady" in ladder, "expert" in ladder) == (True, False)
    run = poor_site.manage("arena", "--bots", "expert,steady,steady")
    assert run.stderr == "CommandError: --bots: expert needs numba, which is not installed.\n"


def test_without_numba_no_page_offers_what_needs_it(poor_site):
    visitor = Visitor(poor_site)
    code = visitor.open_room(bots=2)
    table = visitor.socket(code).ready()
    poor_site.call("deal_position", code, ["QH 5C", "2H 6C", "KH 7C"])
    table.play_to_the_end(min)
    table.close()
    replay = re.search(r'href="([^"]+)">Replay this game', table.html["result"])[1]
    pages = [visitor.get(path).text for path in ("/", "/bots/", f"/r/{code}/", replay)]
    assert "Steady" in pages[0]
    for text in [*pages, *(str(message) for message in table.messages)]:
        assert not re.search(r'Expert|Strong|Ask the coach|data-do="hint"', text)
    review = visitor.get(f"{replay}review/").text
    assert ("The coach cannot run" in review, "review-seat" in review) == (True, False)


def pins_for(system, machine, python):
    there = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    there["python_full_version"] = f"{python}.0"
    pins = map(Requirement, (ROOT / "requirements.txt").read_text().splitlines())
    return {p.name: str(p.specifier) for p in pins if not p.marker or p.marker.evaluate(there)}


@pytest.mark.parametrize("package", ["numba", "llvmlite"])
@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.15", True),
        ("darwin", "arm64", "3.13", True),
        ("win32", "AMD64", "3.11", True),
        ("win32", "ARM64", "3.12", True),
        ("win32", "ARM64", "3.11", False),
        ("darwin", "x86_64", "3.13", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "x86_64", "3.16", False),
        ("freebsd14", "amd64", "3.11", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(package, system, machine, python, has_wheel):
    assert (package in pins_for(system, machine, python)) == has_wheel


def test_nothing_else_stops_the_install_on_those_machines():
    assert "psycopg-binary" in pins_for("linux", "x86_64", "3.11")
    assert "psycopg-binary" not in pins_for("win32", "ARM64", "3.11")
    assert "psycopg-binary" not in pins_for("linux", "armv7l", "3.11")
    intel_mac = pins_for("darwin", "x86_64", "3.13")
    assert (intel_mac["cryptography"][:5], intel_mac["cbor2"][:4]) == ("==48.", "==5.")
