"""`make chaos`: plays while its own sites are killed, hung and flooded, and then on bad lines."""

import argparse
import json
import tempfile
from contextlib import nullcontext
from pathlib import Path

from tests.chaos.batches import run_batches
from tests.chaos.lines import run_bad_lines
from tests.support.processes import running_postgres
from tests.support.site import running_site


def bad_lines(mode):
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres() if mode == "full" else nullcontext() as postgres,
        running_site(Path(folder), postgres) as site,
    ):
        tables = min(options.games, 25)
        return run_bad_lines(site, options.games, options.seed, tables=tables, pages=4)


def has_problems(name, report):
    print(json.dumps({name: report}, indent=2), flush=True)
    return bool(report["problems"])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--faults", type=int, default=100, help="in all; 0 for none")
parser.add_argument("--sites", type=int, default=2, choices=range(1, 9), help="side by side")
parser.add_argument("--games", type=int, default=50, help="on bad lines, in each mode; 0 for none")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--mode", choices=("full", "embedded"), help="by default, both")
options = parser.parse_args()
failed = options.faults > 0 and has_problems(
    "faults", run_batches(options.faults, options.mode, options.sites, options.seed)
)
for mode in [options.mode] if options.mode else ("full", "embedded"):
    if options.games > 0:
        failed |= has_problems(f"{mode}, bad lines", bad_lines(mode))
raise SystemExit(failed)
