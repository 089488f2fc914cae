"""`make dev`, in a copy of the checkout that the test may edit."""

import shutil
from contextlib import suppress
from types import SimpleNamespace

import pytest
import requests

from tests.support.client import Visitor
from tests.support.environment import ROOT, clean_environment
from tests.support.processes import Process, find_program, free_port, wait_until
from tests.support.schemas import copy_sqlite_to
from tests.support.site import READY


@pytest.fixture
def dev(tmp_path):
    make, port = find_program("make", package="make"), free_port()
    for folder in ("accounts", "config", "games", "static", "templates", "tournaments"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("Makefile", "manage.py"):
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / ".venv").symlink_to(ROOT / ".venv")
    (tmp_path / "data/dev").mkdir(parents=True)
    copy_sqlite_to(tmp_path / "data/dev/getaway.sqlite3")
    environment = clean_environment(GETAWAY_DATA=tmp_path / "real", GETAWAY_ENV="production")
    command = [make, "--assume-old=setup-dev", "dev", f"ARGS=--port {port}"]
    process = Process(command, tmp_path / "log", cwd=tmp_path, env=environment)
    yield SimpleNamespace(process=process, url=f"http://127.0.0.1:{port}")
    process.kill()


def append(path, text):
    path.write_text(path.read_text() + text)


@pytest.mark.long
def test_each_kind_of_change_is_served_and_a_mistake_is_shown(dev, tmp_path):
    visitor = Visitor(dev)

    def is_up():
        with suppress(requests.ConnectionError):
            return visitor.get("/")

    def stylesheet():
        whole = next(part for part in visitor.get("/").text.split('"') if "css/site." in part)
        imports = visitor.get(whole).text.split('"')
        return "/static/css/" + next(part for part in imports if part.startswith("base."))

    dev.process.wait_for_output(READY)
    assert (tmp_path / "data/dev/secret_key").exists()
    assert not (tmp_path / "real").exists()
    visitor.open_room()
    assert "sessionid" not in visitor.http.cookies
    before = stylesheet()

    append(tmp_path / "templates/base.html", "Edited template")
    dev.process.wait_for_output("detected")
    append(tmp_path / "static/css/base.css", ".edited {}")
    dev.process.wait_for_output("detected", times=2)
    append(tmp_path / "config/views.py", "def manifest(request)")
    dev.process.wait_for_output("SyntaxError")
    append(tmp_path / "config/views.py", ": return 1 / 0")
    wait_until(is_up, "the mended site", seconds=120)

    assert "ZeroDivisionError" in visitor.get("/manifest.webmanifest").text
    assert "Edited template" in visitor.get("/").text
    assert ".edited" in visitor.get(stylesheet()).text
    assert stylesheet() != before  # The service worker keeps a copy under the old address.
