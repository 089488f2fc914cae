"""What it costs a web process to keep a thousand entrants' pages told, and how soon they are.

The change is one that concerns them all.
"""

import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from websockets.asyncio.client import connect

from tests.support.processes import running_postgres
from tests.support.site import running_site

ENTRANTS = 1000
IDLE_SECONDS = 20


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_postgres() as postgres,
        running_site(Path(folder), postgres) as site,
    ):
        return asyncio.run(_measure(site, *site.call("news.stage_entrants", ENTRANTS)))


async def _measure(site, event_id, subject, sessions):
    heard = [[] for _ in sessions]
    web = psutil.Process(site.processes["web"].popen.pid)

    async def cpu_percent():
        web.cpu_percent()
        await asyncio.sleep(IDLE_SECONDS)
        return web.cpu_percent()

    async def until_each_has_heard(times):
        async with asyncio.timeout(120):
            while min(map(len, heard)) < times:
                await asyncio.sleep(0.1)

    with_nobody, pages = await cpu_percent(), []
    for session, times in zip(sessions, heard, strict=True):
        pages.append(asyncio.create_task(_page(site, session, subject, times)))
        await asyncio.sleep(0.01)
    await until_each_has_heard(1)
    with_everyone = await cpu_percent()
    changed_at = await asyncio.to_thread(site.call, "news.touch_event", event_id, True)
    await until_each_has_heard(2)
    for page in pages:
        page.cancel()
    delays = [1000 * (times[1] - changed_at) for times in heard]
    return {
        f"% of a core for {ENTRANTS} idle pages": round(with_everyone - with_nobody, 1),
        "ms for a change to be heard": {
            "median": round(statistics.median(delays)),
            "most": round(max(delays)),
        },
    }


async def _page(site, session, subject, times):
    address, hear = f"ws://127.0.0.1:{site.port}/ws/me/", ["calls", "notices", subject]
    options = {"additional_headers": {"Cookie": f"sessionid={session}"}, "proxy": None}
    async with connect(address, origin=site.url, open_timeout=60, **options) as socket:
        await socket.send(json.dumps({"hear": hear}))
        async for text in socket:
            if "beat" in (message := json.loads(text)):
                await socket.send(json.dumps({"hear": hear}))
            elif message["subject"] == subject:
                times.append(time.time())
