"""A long run is batches, each on a site of its own. One that fails costs the others nothing."""

import os
import shutil
import signal
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from queue import Empty
from typing import NamedTuple

import psutil

from tests.chaos.plans import plan
from tests.chaos.run import run_chaos

_MOST_IN_A_BATCH = 125
_EMBEDDED_EVERY = 4
# Several sites share the machine, and their games must not take all of it.
_MOVES_A_SECOND = 8


class Batch(NamedTuple):
    number: int
    mode: str
    faults: int
    seed: int


def run_batches(faults, mode, sites, seed):
    """Prints each batch's audit as it ends, and returns their total."""
    count = min(faults, sites * -(-faults // (sites * _MOST_IN_A_BATCH)))
    processes = get_context("fork")
    waiting, reports, total = processes.Queue(), processes.Queue(), {"problems": []}
    for number in range(1, count + 1):
        is_embedded = number % _EMBEDDED_EVERY == min(count, _EMBEDDED_EVERY - 1) > 1
        its_mode = mode or ("embedded" if is_embedded else "full")
        waiting.put(Batch(number, its_mode, len(range(number - 1, faults, count)), seed))
    lanes = [processes.Process(target=_work, args=(waiting, reports)) for _ in range(sites)]
    started = time.monotonic()
    for lane in lanes:
        waiting.put(None)
        lane.start()
    try:
        for done in range(1, count + 1):
            batch, report = _next_from(reports, lanes)
            _add(total, report | {"faults by mode": {batch.mode: sum(report["faults"].values())}})
            print(f"Batch {batch.number} ({batch.mode}): {report}")
            so_far = f"{total['faults'].total()} faults, {len(total['problems'])} problems"
            print(f"{done} of {count} batches audited: {so_far}", flush=True)
    except (KeyboardInterrupt, Empty):
        total["problems"].append("the run was cut short")
        for lane in lanes:
            lane.terminate()
    for lane in lanes:
        lane.join()
    faults_struck = total.get("faults", Counter()).total()
    return {"total faults": faults_struck, "seconds": round(time.monotonic() - started)} | total


def _next_from(reports, lanes):
    while any(lane.is_alive() for lane in lanes):
        with suppress(Empty):
            return reports.get(timeout=1)
    return reports.get(timeout=1)


def _add(total, report):
    for key, value in report.items():
        if isinstance(value, dict):
            total.setdefault(key, Counter()).update(value)
        else:
            total[key] = total[key] + value if key in total else value


def _stop_at_once(folder, *signal_details):
    """Its sites first, as an orderly end would wait for those that are hung or restarting."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(1)


def _work(waiting, reports):
    with tempfile.TemporaryDirectory() as folder:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, partial(_stop_at_once, folder))
        for batch in iter(waiting.get, None):
            (its_own := Path(folder) / str(batch.number)).mkdir()
            reports.put((batch, _run(batch, its_own)))


def _run(batch, folder):
    seed, label = f"{batch.seed} {batch.number}", f"Batch {batch.number}"
    rounds = plan(batch.mode, batch.faults, seed)
    try:
        report = run_chaos(
            folder, batch.mode, rounds, seed, whole=True, rate=_MOVES_A_SECOND, label=label
        )
    except Exception:
        report = {"faults": {}, "problems": [traceback.format_exc()]}
    if report["problems"]:
        kept = tempfile.mkdtemp(prefix="getaway-chaos-")
        for log in folder.glob("*.log"):
            shutil.copy(log, kept)
        report["problems"] = [f"{label}, logs in {kept}: {each}" for each in report["problems"]]
    return report
