"""No Docker engine or systemd runs here, so these files are only validated."""

import re
import subprocess
import sys
from configparser import ConfigParser

from django.core.management import load_command_class
from dockerfile_parse import DockerfileParser
from ruamel.yaml import YAML

from config.celery import app
from config.ops.processes import ROLES, WORKERS
from tests.support.environment import ROOT

DEPLOY = ROOT / "config/deploy"


def options_of(command, *arguments):
    return load_command_class("config", command).create_parser("", command).parse_args(arguments)


def test_the_compose_file_fits_its_schema_and_starts_a_real_command():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec"]
    run = subprocess.run([*check, DEPLOY / "compose.yaml"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    site = YAML(typ="safe").load(DEPLOY / "compose.yaml")["services"]["site"]
    assert options_of(*site["command"]).web == 2
    assert (DEPLOY / site["build"]["context"] / site["build"]["dockerfile"]).is_file()


def test_the_image_is_given_what_the_wheel_needs_and_is_not_run_as_root():
    with (DEPLOY / "Dockerfile").open("rb") as file:
        steps = {s["instruction"]: s["value"] for s in DockerfileParser(fileobj=file).structure}
    assert (steps["USER"], steps["ENTRYPOINT"]) == ("10001", '["getaway"]')
    sent = set(re.findall(r"^!(.*)", (DEPLOY / "Dockerfile.dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in sent)
    assert {"accounts", "config", "games", "static", "templates", "tournaments"} < sent


def test_the_units_start_every_role_and_every_server_that_nginx_names():
    wanted = re.findall(r"getaway-(\w+)@(\w+)\.service", (DEPLOY / "getaway.target").read_text())
    upstreams = re.findall(r"upstream \w+ {[^}]+}", (DEPLOY / "nginx.conf").read_text())
    ports, for_rooms = (re.findall(r"server 127.0.0.1:(\d+)", each) for each in upstreams)
    assert for_rooms == ports
    assert wanted == [("web", port) for port in ports] + [("work", role) for role in ROLES]
    for kind, instance in wanted:
        unit = ConfigParser(interpolation=None)
        unit.read(DEPLOY / f"getaway-{kind}@.service")
        assert (unit["Service"]["StateDirectoryMode"], unit["Service"]["UMask"]) == ("0700", "0077")
        _, *command = unit["Service"]["ExecStart"].replace("%i", instance).split()
        assert instance in map(str, vars(options_of(*command)).values())


def test_every_route_is_for_a_task_and_every_queue_has_a_worker(settings):
    app.loader.import_default_modules()
    assert settings.CELERY_TASK_ROUTES.keys() <= app.tasks.keys()
    queues = {"chores", *(route["queue"] for route in settings.CELERY_TASK_ROUTES.values())}
    assert queues == set(",".join(WORKERS.values()).split(","))


def test_the_docs_list_every_variable():
    files = [ROOT / "config/environment.py", *(ROOT / "config/settings").glob("*.py")]
    code = "".join(file.read_text() for file in files)
    read = set(re.findall(r'(?:text|is_on|number|choice|secret|url)\(\s*"([A-Z_]+)"', code))
    table = "".join(re.findall(r"^\| `[^|]*", (ROOT / "docs/operating.md").read_text(), re.M))
    assert len(read) > 15
    assert read <= set(re.findall(r"`([A-Z_]+)`", table))
