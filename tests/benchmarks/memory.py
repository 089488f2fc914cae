"""One process with SQLite: its memory with 200 players, and then over 10,000 games.

`GAMES=1000` in the environment makes a shorter run. docs/figures.md has the method.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import psutil
import uvloop

from games.bots.search import keeping
from tests.support.client import ROOM_DEFAULTS, Visitor
from tests.support.crowd import Crowd, Player
from tests.support.site import running_site

GAMES = int(os.environ.get("GAMES", 10_000))
TABLES_OF_FOUR, TABLES_OF_EXPERTS = 48, 10
GAMES_A_ROOM = 20
WHOLE_GAMES_SECONDS = 100
MOVES_A_SECOND = 100
PAGES = ("/", "/ur/", "/games/", "/hi/game-rules/", "/pa/leaderboard/", "/daily/", "/events/")


class Regular(Player):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.finished_game, self.has_finished = "", asyncio.Event()

    def read(self, message):
        super().read(message)
        is_over = "result-heading" in message.get("html", {}).get("result", "")
        if is_over and self.game != self.finished_game:
            self.finished_game = self.game
            self.has_finished.set()


def _browser_of(site, name, session, number):
    browser = Visitor(site, name)
    browser.http.cookies["sessionid"] = session
    browser.http.headers["X-Forwarded-For"] = f"10.0.{number // 250}.{number % 250}"
    return browser


def _until_done(ask, unless=0):
    """A site that is full refuses for a while."""
    while (answer := ask()).status_code >= 400 and answer.status_code != unless:
        assert answer.status_code in (409, 429, 503), (answer.url, answer.status_code)
        time.sleep(2)
    return answer


def _gather(browsers, former_code):
    host, *friends = browsers
    for each in browsers if former_code else ():
        # They have left already, if it was the page after it that was refused.
        _until_done(lambda each=each: each.post(f"/r/{former_code}/leave/"), unless=403)
    for page in PAGES:
        _until_done(lambda page=page: host.get(page))
    code = _until_done(lambda: host.post("/rooms/new/", **ROOM_DEFAULTS)).url.split("/")[-2]
    for each in friends:
        _until_done(lambda each=each: each.get("/"))
        _until_done(lambda each=each: each.post(f"/r/{code}/"))
    for _ in range(4 - len(browsers)):
        _until_done(lambda: host.post(f"/r/{code}/bots/", bot="expert"))
    return code


async def _keep_playing(site, crowd, browsers):
    code = await asyncio.to_thread(_gather, browsers, "")
    players = [
        crowd.add(each.name, each.http.cookies["sessionid"], code, [site.port], Regular)
        for each in browsers
    ]
    while True:
        for _ in range(GAMES_A_ROOM):
            players[0].has_finished.clear()
            start = f"/r/{code}/start/"
            await asyncio.to_thread(_until_done, lambda at=start: browsers[0].post(at))
            await players[0].has_finished.wait()
        code = await asyncio.to_thread(_gather, browsers, code)
        for player in players:
            player.go_to(code)


def _megabytes(web):
    found = Counter()
    for process in (web, *web.children(recursive=True)):
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            found["web" if process is web else "helpers"] += memory.pss / 2**20
            found["PSS"] += memory.pss / 2**20
            found["RSS"] += memory.rss / 2**20
    return found


def _summary(samples):
    usual = {name: round(statistics.median(s[name] for s in samples)) for name in samples[0]}
    return usual | {f"most {name}": round(max(s[name] for s in samples)) for name in ("PSS", "RSS")}


async def _watch(site, crowd, tasks):
    web, started = psutil.Process(site.processes["web"].popen.pid), time.monotonic()
    samples, done = defaultdict(list), {"games": 0}
    while done["games"] < GAMES:
        await asyncio.sleep(2)
        for task in filter(asyncio.Task.done, tasks):
            task.result()
        done = await asyncio.to_thread(site.call, "small_server.keep_reviews_coming")
        if time.monotonic() - started < WHOLE_GAMES_SECONDS:
            stage = "whole games"
        else:
            (site.folder / "short").touch()
            stage = f"up to {min(GAMES, (done['games'] // 1000 + 1) * 1000)} games"
        if samples and stage not in samples:
            print(done, _summary([*samples.values()][-1]), file=sys.stderr, flush=True)
        samples[stage].append(_megabytes(web))
    return {stage: _summary(each) for stage, each in samples.items()} | {
        **done,
        "players": len(crowd.players),
        "backups": len(list(site.folder.glob("data/getaway-backups/*.zip"))),
        "minutes": round((time.monotonic() - started) / 60),
    }


async def _run(site):
    people = site.call("small_server.accounts", 4 * TABLES_OF_FOUR + TABLES_OF_EXPERTS)
    browsers = [_browser_of(site, *person, number) for number, person in enumerate(people)]
    alone, rest = browsers[:TABLES_OF_EXPERTS], browsers[TABLES_OF_EXPERTS:]
    tables = [[each] for each in alone] + [rest[n : n + 4] for n in range(0, len(rest), 4)]
    crowd = Crowd()
    tasks = [asyncio.create_task(_keep_playing(site, crowd, table)) for table in tables]
    tasks.append(asyncio.create_task(crowd.play(MOVES_A_SECOND, lambda: False)))
    try:
        return await _watch(site, crowd, tasks)
    finally:
        for task in tasks:
            task.cancel()
        await crowd.leave()


def measure():
    keeping.compile_elsewhere()
    with tempfile.TemporaryDirectory() as folder:
        variables = {
            "DJANGO_SETTINGS_MODULE": "tests.support.short_deals",
            "CARDS": 1,
            "CARDS_ONCE": f"{folder}/short",
            "GETAWAY_PROXIES": 1,
            "MALLOC_ARENA_MAX": 2,  # As in the recipe's unit.
            # Empty, so that each has its default.
            "GETAWAY_LADDER_PERCENT": "",
            "GETAWAY_BACKUPS_KEPT": "",
        }
        with running_site(Path(folder), None, None, **variables) as site:
            figures = uvloop.run(_run(site))
            assert not site.tracebacks(), site.tracebacks()
    return figures
