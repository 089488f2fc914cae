"""Whole games on lines that keep failing, while the site itself stays up."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from random import Random

from playwright.async_api import async_playwright

from tests.chaos.phones import RealPhone, ScriptedPhone
from tests.support.browser import FLAGS, NO_PIXELS, chromium_program
from tests.support.relay import running_relay


async def _games(site, lines, games, tables, pages, longest_drop, seed):
    rooms, rng, phones = site.call("bad_lines.open_tables", tables), Random(seed), []
    async with async_playwright() as playwright:
        options = {"executable_path": chromium_program(), "args": [*FLAGS, NO_PIXELS]}
        browser = await playwright.chromium.launch(**options)
        for number, (code, people) in enumerate(rooms.items()):
            for seat, (name, session) in enumerate(people):
                kind = RealPhone if seat == 0 and number < pages else ScriptedPhone
                line = lines.enter_context(running_relay(site))
                phones.append(kind(name, session, code, line, Random(rng.random()), longest_drop))
                if kind is RealPhone:
                    await phones[-1].open(browser)
        playing = asyncio.gather(*(phone.run() for phone in phones))
        while await asyncio.to_thread(site.call, "bad_lines.deal_again", [*rooms], games) < games:
            if (await asyncio.wait([playing], timeout=1))[0]:
                playing.result()
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    taps = [tap for phone in phones for tap in phone.taps]
    remarks = [remark for phone in phones for remark in phone.remarks]
    return {
        "games": games,
        "drops": dict(sum((phone.drops for phone in phones), Counter())),
        "taps": len(taps),
        "taps on real pages": sum(len(p.taps) for p in phones if isinstance(p, RealPhone)),
        "chat messages": len(remarks),
        "problems": site.call("bad_lines.audit", [*rooms], taps, remarks)[:20],
    }


def run_bad_lines(site, games, seed, *, tables, pages, longest_drop=20):
    with ExitStack() as lines:
        return asyncio.run(_games(site, lines, games, tables, pages, longest_drop, seed))
