"""What a phone downloads: to reach a playable table, to play offline, and in a whole game."""

import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import requests

from tests.support.browser import button, cards, new_page, running_chromium
from tests.support.client import Visitor
from tests.support.kits import caches_of, kilobytes_after_the_home_page, kit_of
from tests.support.relay import running_relay
from tests.support.site import running_site

GAMES = 60
LANGUAGES = ("en", "ur", "hi", "pa")


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), pause_factor=0) as site,
    ):
        first_visit = kilobytes_to_a_playable_table(site)
        kit = kilobytes_of_each_kit(site)
        rng = Random(0)
        games = sorted(kilobytes_of_one_game(site, rng) for _ in range(GAMES))
    return {
        "KB from the home page to a playable table": first_visit,
        "KB for offline play": kit,
        f"KB over one socket in {GAMES} games": {
            "median": round(statistics.median(games)),
            "90th percentile": round(games[int(GAMES * 0.9)]),
            "most": round(games[-1]),
        },
    }


def kilobytes_to_a_playable_table(site):
    """All that the pages and the service worker fetch, with headers, and the socket."""
    addresses, frames = {f"{site.url}/service-worker.js", f"{site.url}/manifest.webmanifest"}, []
    with running_chromium() as browser:
        page = new_page(browser, site, errors=[])
        page.context.on("request", lambda r: r.method == "GET" and addresses.add(r.url))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
        page.goto("/", wait_until="networkidle")
        button(page, "Play against bots").click()
        cards(page, disabled=False).first.wait_for()
        page.wait_for_load_state("networkidle")
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        addresses.add(page.locator("link[rel=icon]").evaluate("link => link.href"))
    total = sum(len(frame.encode()) for frame in frames) + bytes_of(addresses, cookies=cookies)
    return round(total / 1000, 1)


def kilobytes_of_each_kit(site):
    kits = {}
    with running_chromium() as browser:
        for language in LANGUAGES:
            with running_relay(site) as line:
                page = new_page(browser, line, errors=[], locale=language)
                kits[language] = {
                    "after the home page": kilobytes_after_the_home_page(page, line),
                    "with what it shares": kilobytes_of_the_kit(site, page),
                }
                page.context.close()
    return kits


def bytes_of(addresses, **options):
    """Compressed bodies and their headers."""
    with requests.Session() as http:
        http.trust_env = False
        replies = (http.get(address, stream=True, timeout=30, **options) for address in addresses)
        return sum(
            len(reply.raw.read()) + sum(len(k + v) + 4 for k, v in reply.headers.items())
            for reply in replies
        )


def kilobytes_of_the_kit(site, page):
    """All of it, though the home page has already fetched some of it."""
    kit = kit_of(page)
    addresses = [site.url + path for path in caches_of(page)[kit["name"]]]
    return round(bytes_of(addresses, headers={"Accept-Language": kit["language"]}) / 1000, 1)


def kilobytes_of_one_game(site, rng):
    """A seat that plays at random against three `steady`, so it often ends with a big hand."""
    player = Visitor(site)
    code = player.open_room(bots=3, take_cards="ask", turn_seconds=30)
    socket = player.socket(code).ready()
    player.post(f"/r/{code}/start/")

    def choose(cards):
        time.sleep(0.05)  # A socket that sends any faster is closed for flooding.
        return rng.choice(cards)

    socket.play_to_the_end(choose)
    socket.close()
    return socket.bytes / 1000
