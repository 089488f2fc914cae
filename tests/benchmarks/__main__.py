"""`make bench` runs the `USUAL` benchmarks, and `ARGS=weight` another."""

import argparse
import importlib
import json

NAMES = (
    "load",
    "overload",
    "capacity",
    "shortcuts",
    "bots",
    "experts",
    "ladder",
    "daily",
    "reasons",
    "offline_bots",
    "weight",
    "slow_line",
    "by_ear",
    "news",
    "event",
    "ratings",
    "pages",
    "scale",
    "record",
    "seating",
    "fair_play",
    "puzzles",
    "memory",
    "lighthouse",
    "strategy",
)
USUAL = ("load", "capacity", "slow_line", "memory", "lighthouse")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(NAMES)}")
chosen = parser.parse_args().names or USUAL
if unknown := set(chosen) - set(NAMES):
    parser.error(f"no benchmark is called {', '.join(sorted(unknown))}")
for name in chosen:
    figures = importlib.import_module(f"tests.benchmarks.{name}").measure()
    print(json.dumps({name: figures}, indent=2), flush=True)
