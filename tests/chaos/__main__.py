"""`make chaos`: plays on while its own site is killed piece by piece, and then audits it."""

import argparse
import json
import tempfile
from pathlib import Path

from tests.chaos.run import run_chaos

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--faults", type=int, default=100, help="in each mode")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--mode", choices=("full", "embedded"), help="by default, both")
options = parser.parse_args()
failed = False
for mode in [options.mode] if options.mode else ("full", "embedded"):
    with tempfile.TemporaryDirectory() as folder:
        report = run_chaos(Path(folder), mode, options.faults, options.seed, tables=6)
    print(json.dumps({mode: report}, indent=2), flush=True)
    failed |= bool(report["problems"])
raise SystemExit(failed)
