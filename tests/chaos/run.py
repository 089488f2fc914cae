"""Casual tables, a ranked table, a tournament and one real page, all playing through the faults."""

import asyncio
import sys
import time
from collections import deque
from contextlib import ExitStack, suppress

from playwright.async_api import async_playwright

from config.ops.processes import WORKERS
from tests.chaos.faults import Saboteur
from tests.chaos.plans import CLOCK_SECONDS, HANG, Fault
from tests.support.browser import FLAGS, NO_PIXELS, chromium_program
from tests.support.crowd import Crowd, Player, until
from tests.support.processes import Postgres, free_port, running_postgres
from tests.support.relay import running_relay
from tests.support.site import running_site

_MOVES_A_SECOND_AT_THE_END = 60
_ON_THE_PAGE = """() => {
  const { shown } = getawayModules["js/room/updates.js"];
  const cards = [...document.querySelectorAll("#hand button")].map((card) => card.id.slice(1));
  return [window.neverReloaded, shown.game, shown.seq, cards];
}"""


class Impatient(Player):
    """Like a proxy, it soon gives up on a process that does not answer."""

    opening_seconds = 3


def _position_of(player):
    return player.game, player.seq, player.name, " ".join(sorted(player.hand))


class Witnesses(Crowd):
    """They note every position that they are shown."""

    def __init__(self):
        super().__init__()
        self.seen, self.lately, self.updates = set(), set(), 0

    def on_update(self, player):
        self.updates += 1
        if player.game:
            self.seen.add(_position_of(player))
            self.lately.add(_position_of(player))


class Evening:
    def __init__(self, site, ports, bots):
        self.site, self.ports, self.crowd = site, ports, Witnesses()
        self.cast = site.call("community_night.gather", bots, CLOCK_SECONDS)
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
            # Half can reach only one process, and so must sit out whatever happens to it.
            ports = ports[:1] if len(self.players) % 4 >= 2 else ports
            session = self.cast["sessions"][name]
            self.players[name] = self.crowd.add(name, session, code, ports, Impatient)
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


async def _page_problems(page, crowd, player):
    """It must come to show a position that its player has been shown from now on."""
    crowd.lately = {_position_of(player)}
    give_up_at = time.monotonic() + 90
    while time.monotonic() < give_up_at:
        never_reloaded, game, seq, cards = await page.evaluate(_ON_THE_PAGE)
        if not never_reloaded:
            return ["the page reloaded"]
        if (game, seq, player.name, " ".join(sorted(cards))) in crowd.lately:
            return []
        await asyncio.sleep(0.1)
    return ["the page did not catch up"]


async def _night(evening, saboteur, rounds, rate, label):
    crowd, problems, struck = evening.crowd, [], saboteur.struck
    directing = asyncio.create_task(evening.direct())
    playing = asyncio.create_task(crowd.play(rate, lambda: not evening.goes_on))
    await until(lambda: crowd.seen, "the first deal")
    watched = evening.players[evening.cast["hosts"][0]]
    async with async_playwright() as playwright:
        page = await _open_page(playwright, evening.site, watched)
        waiting = deque(rounds)
        while waiting and not problems:
            faults, struck_before = waiting.popleft(), struck.copy()
            what = ", ".join(f"{fault.kind} {fault.seconds:.1f} s" for fault in faults)
            line = f"{time.strftime('%X')} {label}, after {struck.total()} faults: {what}"
            print(line, file=sys.stderr, flush=True)
            await saboteur.strike(faults)
            before = crowd.updates
            await until(lambda at=before: crowd.updates > at + 20, f"play to go on after {what}")
            problems += await _page_problems(page, crowd, watched)
            # One that found no victim is made up for, so that a run has as many as were asked for.
            for fault in faults:
                if struck[fault.kind] == struck_before[fault.kind]:
                    waiting.append([Fault(HANG, "web", min(fault.seconds, 1))])
        evening.goes_on = False
        await playing
        finishing = crowd.play(_MOVES_A_SECOND_AT_THE_END, lambda: evening.is_over)
        await asyncio.wait_for(asyncio.gather(directing, finishing), 600)
        problems += await _page_problems(page, crowd, watched)
    await crowd.leave()
    report = evening.site.call("auditing.audit", sorted(crowd.seen))
    unexpected = saboteur.answers.keys() - {"200", "503"}
    report["problems"] += problems + [f"a page was answered with {each}" for each in unexpected]
    return {
        "faults": dict(struck),
        "hangs in a transaction": saboteur.caught,
        "answers in floods": dict(saboteur.answers),
        "reconnections": sum(player.connections - 1 for player in crowd.players),
    } | report


def run_chaos(folder, mode, rounds, seed, *, whole=False, rate=40, label="Faults"):
    """A `whole` site has a worker for each role, a bot that searches, and one more table."""
    with ExitStack() as stack:
        postgres = line = relayed = None
        if mode == "full":
            postgres = stack.enter_context(running_postgres(durable=True))
            line = stack.enter_context(running_relay(postgres))
            relayed = Postgres(line.port, postgres.process, postgres.programs)
        site = stack.enter_context(
            running_site(folder, relayed, workers=WORKERS if whole else None)
        )
        ports = [site.port]
        if postgres:
            ports.append(free_port())
            site.serve("second web", ports[1])
        evening = Evening(site, ports, ["steady", "strong"] if whole else ["steady"])
        saboteur = Saboteur(site, ports, evening.crowd, postgres, line, seed)
        return asyncio.run(_night(evening, saboteur, rounds, rate, label))
