"""An installed `getaway` serves the whole site from a folder outside the checkout."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from config.data_folder import SQLITE
from tests.support.client import Visitor
from tests.support.environment import ROOT
from tests.support.processes import Process
from tests.support.schemas import copy_sqlite_to
from tests.support.site import READY, Site

SOURCES = ("accounts", "config", "games", "static", "templates", "tournaments")


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def built_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_address(folder):
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", *author, *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def migrations_in(folder):
    return {path.relative_to(folder) for path in folder.glob("*/migrations/*.py")}


@pytest.mark.parametrize("source", [built_wheel, git_address])
def test_an_installed_site_plays_a_game(tmp_path, source):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    # The dependencies are borrowed, so that nothing is downloaded.
    (next(home.glob("lib/*/site-packages")) / "more.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    package = source(tmp_path / "source")
    run(home / "bin/python", "-m", "pip", "install", *offline, package, cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")

    site = Site(tmp_path, None)
    (tmp_path / "data").mkdir()
    copy_sqlite_to(tmp_path / "data" / SQLITE)
    installed = next(home.glob("lib/*/site-packages"))
    assert migrations_in(installed) == migrations_in(ROOT) != set()
    command = [home / "bin/getaway", "--port", site.port]
    server = Process(command, tmp_path / "log", env=site.environment, cwd=tmp_path)
    try:
        server.wait_for_output(READY)
        visitor = Visitor(site)
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', visitor.get("/").text)
        assert {visitor.get(path).status_code for path in assets} == {200}
        assert "بوٹ" in visitor.get("/", headers={"Accept-Language": "ur"}).text
        code = visitor.open_room(bots=2)
        socket = visitor.socket(code).ready()
        visitor.post(f"/r/{code}/start/")
        assert len(socket.until(lambda: socket.hand).hand) in (17, 18)
        assert next(home.glob("lib/*/site-packages/games/bots/search/weights.txt")).stat().st_size
        assert "Traceback" not in server.output()
    finally:
        server.kill()
