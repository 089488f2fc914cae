"""The bots of offline play: how often they lose, how long they think, and their size."""

import gzip
import os
import signal
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from rjsmin import jsmin

from games.bots.matches import interval
from tests.offline_engine.comparing import HERE, as_data, compare, games
from tests.support.browser import new_page, running_chromium
from tests.support.environment import ROOT
from tests.support.games import EVERY_RULES
from tests.support.node import answers_of
from tests.support.site import running_site

# Nothing was tuned on this seed.
SEED = 20261230
# The bot, its opponent, the players, the games, and whether it goes through all the rules.
MATCHES = [
    ("strong", "baseline", 4, 1000, False),
    ("hurried strong", "baseline", 4, 1000, False),
    ("strong", "steady", 4, 400, False),
    ("strong", "baseline", 4, 270, True),
    ("strong", "baseline", 8, 270, True),
    ("steady", "baseline", 4, 1000, False),
    ("careless", "baseline", 4, 1000, False),
]
# A process that is often stopped loses less to the machine's other work, so three would be too few.
STOPPED_FOR_EACH_MS_RUN = 5
TURNS_A_GAME = 4

# Each game has a new worker, so its first answer includes starting one and running cold code.
TIME_ANSWERS = """async (turns) => {
  const { openThinker } = await import("/static/js/bots/thinking.js");
  const started = (globalThis.started ??= []);
  for (const worker of started.splice(0)) worker.terminate();
  globalThis.RealWorker ??= Worker;
  globalThis.Worker = class extends RealWorker {
    constructor(...given) { started.push(super(...given)); }
  };
  const think = openThinker("/static/js/bots/worker.js");
  const times = [];
  for (const knowledge of turns) {
    const asked = performance.now();
    await think("strong", knowledge, { onFallback: (reason) => { throw reason; } });
    times.push(performance.now() - asked);
  }
  return times;
}"""

# The same work each time, to show how much slower the process really is.
TIME_A_LOOP = """() => {
  const began = performance.now();
  for (let step = 0; step < 5e7; step++) globalThis.sum = Math.imul(globalThis.sum, 3) + step & 255;
  return performance.now() - began;
}"""


def measure():
    return {"KB": kilobytes(), "ms to answer": waits(), "losses": losses(), "agreed": agreement()}


def kilobytes():
    folders = (ROOT / "static/js" / name for name in ("engine", "bots"))
    scripts = sorted(script for folder in folders for script in folder.rglob("*.js"))
    text = jsmin("\n".join(script.read_text() for script in scripts))
    return round(len(gzip.compress(text.encode())) / 1000, 1)


def agreement():
    """The tests compare every view, refusal and easy bot's move in fewer games than this."""
    seen = compare(games(5000, "deal", detailed=True))
    return {"games": 5000, "moves": sum(n for (group, _), n in seen.items() if group == "move")}


def losses():
    figures = {}
    for bot, opponent, players, count, varies in MATCHES:
        asked = [
            {
                "seed": f"{SEED} {number}",
                "rules": as_data(EVERY_RULES[number % len(EVERY_RULES)]) if varies else {},
                "levels": [
                    bot if seat == number % players else opponent for seat in range(players)
                ],
                "show_counts": not varies or number % 2 == 0,
            }
            for number in range(count)
        ]
        results = zip(asked, answers_of(HERE / "matches.js", asked), strict=True)
        lost = sum(game["levels"][result["bhaabi"]] == bot for game, result in results)
        name = f"{bot} against {opponent}, {players} players{', all rules' * varies}"
        percents = [round(100 * share, 1) for share in (lost / count, *interval(lost, count))]
        figures[name] = {"lost": lost, "games": count, "percent, with its interval": percents}
    return figures


def turns_to_time():
    """From early, middle and late in a game of four and a game of eight, under all the rules."""
    asked = [
        {"seed": f"{SEED} {number}", "rules": as_data(rules), "levels": ["steady"] * players}
        | {"show_counts": number % 2 == 0, "keep_turns": True}
        for number, rules in enumerate(EVERY_RULES)
        for players in (4, 8)
    ]
    played = (game["turns"] for game in answers_of(HERE / "matches.js", asked))
    return [
        [turns[len(turns) * n // TURNS_A_GAME] for n in range(TURNS_A_GAME)] for turns in played
    ]


@contextmanager
def slowed(browser):
    """DevTools throttles a main thread. This stops each page's whole process, 10 ms in 12."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in listed if process["type"] == "renderer"]
    done = threading.Event()

    def hold(number, seconds):
        began = time.monotonic()
        for renderer in renderers:
            os.kill(renderer, number)
        time.sleep(seconds)
        return time.monotonic() - began

    def stop_and_go():
        while not done.is_set():
            hold(signal.SIGSTOP, STOPPED_FOR_EACH_MS_RUN * hold(signal.SIGCONT, 0.002))
        hold(signal.SIGCONT, 0)

    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def waits():
    figures, by_game = {}, turns_to_time()
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder)) as site,
        running_chromium() as browser,
    ):
        page = new_page(browser, site, errors=[], service_workers="block")
        page.goto("/")

        def times():
            found = []
            for turns in by_game:
                found += page.evaluate(TIME_ANSWERS, turns)
            summary = {"median": statistics.median(found), "mean": statistics.mean(found)}
            summary |= {"longest": max(found), "answers": len(found)}
            summary["a fixed loop"] = min(page.evaluate(TIME_A_LOOP) for _ in range(10))
            return {name: round(value) for name, value in summary.items()}

        figures["as it is"] = times()
        with slowed(browser):
            figures["slowed"] = times()
    return figures
