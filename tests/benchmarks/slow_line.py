"""How long a phone waits on a line of 400 kbit/s with a round trip of 400 ms."""

import statistics
import tempfile
from pathlib import Path

from tests.support.browser import new_page, running_chromium
from tests.support.relay import running_relay
from tests.support.site import running_site

VISITORS = 7
# By the page's own clock, so that Playwright's delays are not counted.
_STOPWATCH = """
window.reached = {};
const note = (what, at = performance.now()) => (reached[what] ??= performance.timeOrigin + at);
new PerformanceObserver((list) => {
  for (const paint of list.getEntriesByName("first-contentful-paint")) {
    note("shown", paint.startTime);
  }
}).observe({ type: "paint", buffered: true });
new MutationObserver(() => {
  if (document.querySelector('#hand [tabindex="0"]')) note("taps");
  if (document.querySelector("#room[data-live]")) note("live");
}).observe(document, { attributes: true, subtree: true });
"""
_WHEN = """async (what) => {
  while (!reached[what]) await new Promise((resolve) => setTimeout(resolve, 10));
  return reached[what];
}"""


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        running_site(Path(folder), pause_factor=None) as site,
        running_chromium() as browser,
    ):
        _visits(browser, site)  # The server compiles its templates.
        visits = [_visits(browser, site) for _ in range(VISITORS)]
    return {
        f"Seconds, of {VISITORS} visitors": {
            what: {
                "median": round(statistics.median(each[what] for each in visits), 2),
                "most": round(max(each[what] for each in visits), 2),
            }
            for what in visits[0]
        }
    }


def _visits(browser, site):
    with running_relay(site) as line:
        line.delay(0.4, bits_a_second=400_000)
        page = new_page(browser, line, errors=[])
        page.context.add_init_script(_STOPWATCH)
        seconds = _from_home(page, "First visit")
        room = page.url
        page.wait_for_timeout(3000)  # For what is fetched after the table.

        _go_away(page, line)
        page.goto(room, wait_until="commit")
        seconds |= _to_the_table(page, page.evaluate("performance.timeOrigin"), "Later, by a link")

        _go_away(page, line)
        page.context.clear_cookies()  # Or they would be asked about their unfinished game.
        seconds |= _from_home(page, "Later, from the home page")
        page.context.close()
    return seconds


def _go_away(page, line):
    """The browser keeps its cache, and none of its connections."""
    page.goto("about:blank")
    line.drop()
    line.restore()
    line.delay(0.4, bits_a_second=400_000)
    page.wait_for_timeout(500)


def _from_home(page, visit):
    """They tap Play against bots the moment that they see it."""
    page.goto("/", wait_until="commit")
    began = page.evaluate("performance.timeOrigin")
    shown = page.evaluate(_WHEN, "shown")
    page.evaluate("document.querySelector('.hero button').click()")
    page.wait_for_url("**/r/*/", wait_until="commit")
    home = {f"{visit}: the home page is shown": (shown - began) / 1000}
    return home | _to_the_table(page, began, visit)


def _to_the_table(page, began, visit):
    stages = {"taps": "the hand takes a tap", "live": "the socket has brought the table"}
    return {
        f"{visit}: {stage}": (page.evaluate(_WHEN, what) - began) / 1000
        for what, stage in stages.items()
    }
