"""Lighthouse's scores for a phone, with its usual simulated line and CPU. The target is 95."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import requests

from tests.support.browser import chromium_program
from tests.support.processes import find_program, wait_until
from tests.support.site import running_site

PAGES = os.environ.get("PAGES", "/ /game-rules/ /daily/").split()
RUNS = int(os.environ.get("RUNS", 3))
_HERE = Path(__file__).parent
_FLAGS = "--headless=new --no-sandbox --no-proxy-server --disable-gpu"


def _report_on(address):
    command = [_HERE / "node_modules/.bin/lighthouse", address, "--output=json", "--quiet"]
    command += [f"--chrome-flags={_FLAGS}", "--no-enable-error-reporting"]
    environment = os.environ | {"CHROME_PATH": str(chromium_program(whole=True))}
    return json.loads(subprocess.check_output(command, env=environment))


def _scores_of(address):
    reports = [_report_on(address) for _ in range(RUNS)]
    for report in reports:
        faults = {
            name: audit.get("displayValue", "")
            for name, audit in report["audits"].items()
            if audit["scoreDisplayMode"] in ("binary", "numeric") and audit["score"] < 0.9
        }
        print(address, faults, file=sys.stderr, flush=True)
    scores = {
        name: [round(100 * report["categories"][name]["score"]) for report in reports]
        for name in reports[0]["categories"]
    }
    return {name: f"{statistics.median(each)} (least {min(each)})" for name, each in scores.items()}


def _has_its_daily_hand(site):
    with requests.Session() as http:
        http.trust_env = False
        return "is being picked" not in http.get(f"{site.url}/daily/").text


def measure():
    npm = find_program("npm", package="npm")
    quietly = ("--silent", "--no-package-lock", "--ignore-scripts")
    subprocess.run([npm, "install", *quietly], cwd=_HERE, check=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), pause_factor=None) as site,
    ):
        wait_until(lambda: _has_its_daily_hand(site), "the daily hand", 300)
        return {page: _scores_of(site.url + page) for page in PAGES}
