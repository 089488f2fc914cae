"""`make chaos`: plays while its own site is killed piece by piece, and then on lines that fail."""

import argparse
import json
import tempfile
from contextlib import nullcontext
from pathlib import Path

from tests.chaos.lines import run_bad_lines
from tests.chaos.run import run_chaos
from tests.support.processes import running_postgres
from tests.support.site import running_site


def kills(folder, mode):
    return run_chaos(folder, mode, options.faults, options.seed, tables=6)


def bad_lines(folder, mode):
    with (
        running_postgres() if mode == "full" else nullcontext() as postgres,
        running_site(folder, postgres) as site,
    ):
        tables = min(options.games, 25)
        return run_bad_lines(site, options.games, options.seed, tables=tables, pages=4)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--faults", type=int, default=100, help="in each mode; 0 for none")
parser.add_argument("--games", type=int, default=50, help="on bad lines, in each mode; 0 for none")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--mode", choices=("full", "embedded"), help="by default, both")
options = parser.parse_args()
failed = False
for mode in [options.mode] if options.mode else ("full", "embedded"):
    for run in [kills] * bool(options.faults) + [bad_lines] * bool(options.games):
        with tempfile.TemporaryDirectory() as folder:
            report = run(Path(folder), mode)
        print(json.dumps({f"{mode}, {run.__name__}": report}, indent=2), flush=True)
        failed |= bool(report["problems"])
raise SystemExit(failed)
