"""`python -m tests.fuzz.readers record|roster CASES SEED`. Anything but a refusal ends the run."""

import io
import json
import resource
import signal
import sys
import zipfile
from collections import Counter
from random import Random

import django
import openpyxl

from tests.fuzz.mutating import damaged_bytes, damaged_json

MOST_BYTES = 1024**3
CPU_SECONDS_A_CASE = 10


def record_cases(rng):
    from games.engine import PRESETS
    from games.engine.record import record_to_json
    from tests.support.games import random_game

    good = [record_to_json(random_game(rules, 4, rng)) for rules in PRESETS.values()]
    while True:
        yield json.dumps(damaged_json(rng.choice(good), rng)).encode()
        yield damaged_bytes(json.dumps(rng.choice(good)).encode(), rng)


def roster_cases(rng):
    rows = [["Name", "Email", "Seed"], ["Asha", "asha@example.org", 1], ["بلال", "", 2]]
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    while True:
        text = "\n".join(rng.choice(",,,;\t").join(map(str, row)) for row in rows)
        yield damaged_bytes(text.encode(rng.choice(["utf-8", "utf-16"])), rng)
        yield damaged_bytes(saved.getvalue(), rng)
        victim, repacked = rng.choice(list(parts)), io.BytesIO()
        with zipfile.ZipFile(repacked, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, damaged_bytes(part, rng) if name == victim else part)
        yield repacked.getvalue()


def main(reader, cases, seed):
    django.setup()
    from games.errors import RefusedError
    from games.replays import uploads
    from tournaments.roster import RosterError, read_roster

    source, read = {"record": (record_cases, uploads.read), "roster": (roster_cases, read_roster)}[
        reader
    ]
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    outcomes = Counter()
    for _, content in zip(range(int(cases)), source(Random(seed)), strict=False):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_A_CASE)  # Its signal ends the process.
        try:
            read(content)
            outcomes["read"] += 1
        except (RefusedError, RosterError) as refusal:
            outcomes["refused" if str(refusal) else "refused without a reason"] += 1
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
