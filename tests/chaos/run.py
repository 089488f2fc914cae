"""Casual tables, a ranked table, a tournament and one real page, all playing through the faults."""

import asyncio
import sys
import time
from collections import Counter
from contextlib import nullcontext, suppress

from playwright.async_api import async_playwright, expect

from tests.chaos.faults import CLOCK_SECONDS, Saboteur
from tests.support.browser import FLAGS, NO_PIXELS, chromium_program
from tests.support.crowd import Crowd, until
from tests.support.processes import free_port, running_postgres
from tests.support.site import running_site

_MOVES_A_SECOND = 40


class Witnesses(Crowd):
    """They note every position that they are shown."""

    def __init__(self):
        super().__init__()
        self.seen, self.updates = set(), 0

    def on_update(self, player):
        self.updates += 1
        if player.game:
            self.seen.add((player.game, player.seq, player.name, " ".join(sorted(player.hand))))


class Evening:
    def __init__(self, site, ports, tables):
        self.site, self.ports, self.crowd = site, ports, Witnesses()
        self.cast = site.call("community_night.gather", tables, CLOCK_SECONDS)
        self.players, self.goes_on, self.is_over = {}, True, False

    async def direct(self):
        """Deal again, queue again and release rounds, as hosts and organisers would."""
        while not self.is_over:
            with suppress(AssertionError):  # The database is down.
                rooms, self.is_over = await asyncio.to_thread(
                    self.site.call, "community_night.move_on", self.cast, self.goes_on
                )
                for name, code in rooms.items():
                    self._send_to(name, code)
            await asyncio.sleep(0.7)

    def _send_to(self, name, code):
        if name not in self.players:
            first = len(self.players) % len(self.ports)
            ports = self.ports[first:] + self.ports[:first]
            self.players[name] = self.crowd.add(name, self.cast["sessions"][name], code, ports)
        self.players[name].go_to(code)


async def _open_page(playwright, site, player):
    """A second tab of one player, which is never reloaded."""
    program = chromium_program()
    browser = await playwright.chromium.launch(executable_path=program, args=[*FLAGS, NO_PIXELS])
    page = await browser.new_page(reduced_motion="reduce")
    cookie = {"name": "sessionid", "value": player.session, "url": site.url}
    await page.context.add_cookies([cookie])
    await page.goto(f"{site.url}/r/{player.code}/")
    await page.evaluate("window.neverReloaded = true")
    return page


async def _page_problems(page, player):
    await expect(page.locator("#room[data-live]")).to_be_attached(timeout=60_000)
    cards = "[...document.querySelectorAll('#hand button')].map((card) => card.id.slice(1))"
    for _ in range(600):
        if not await page.evaluate("window.neverReloaded"):
            return ["the page reloaded"]
        if sorted(await page.evaluate(cards)) == sorted(player.hand):
            return []
        await asyncio.sleep(0.05)
    return ["the page did not catch up"]


async def _night(site, postgres, faults, seed, tables):
    ports = [site.port]
    if postgres:
        ports.append(free_port())
        site.serve("second web", ports[1])
    evening = Evening(site, ports, tables)
    crowd, problems, struck = evening.crowd, [], Counter()
    directing = asyncio.create_task(evening.direct())
    playing = asyncio.create_task(crowd.play(_MOVES_A_SECOND, lambda: evening.is_over))
    await until(lambda: crowd.seen, "the first deal")
    watched = evening.players[evening.cast["hosts"][0]]
    saboteur = Saboteur(site, crowd, postgres, seed)
    async with async_playwright() as playwright:
        page = await _open_page(playwright, site, watched)
        for kind, seconds in saboteur.plan(faults):
            struck[kind] += 1
            line = f"{time.strftime('%X')} Fault {struck.total()}: {kind}, {seconds:.1f} s"
            print(line, file=sys.stderr, flush=True)
            await saboteur.strike(kind, seconds)
            before = crowd.updates
            await until(lambda at=before: crowd.updates > at + 40, f"play to go on after {kind}")
            async with crowd.standstill:
                problems += await _page_problems(page, watched)
        evening.goes_on = False
        await asyncio.wait_for(asyncio.gather(directing, playing), 600)
        problems += await _page_problems(page, watched)
    await crowd.leave()
    report = site.call("auditing.audit", sorted(crowd.seen))
    reconnections = sum(player.connections - 1 for player in crowd.players)
    report["problems"] += problems
    return {"faults": dict(struck), "reconnections": reconnections} | report


def run_chaos(folder, mode, faults, seed, tables):
    with (
        running_postgres(durable=True) if mode == "full" else nullcontext() as postgres,
        running_site(folder, postgres) as site,
    ):
        return asyncio.run(_night(site, postgres, faults, seed, tables))
