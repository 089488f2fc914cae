"""Chromium, and what a person does in it. Things are found by role and name, as by ear."""

import re
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect, sync_playwright

from games.engine.cards import RANKS
from tests.support.client import PASSWORD, unique
from tests.support.processes import find_program, wait_until

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}
CARD_NAME = re.compile(r"^\w+ of (Spades|Hearts|Diamonds|Clubs)")

# Notes each addition to a live region, as a screen reader would be told of it. This one takes no
# time to speak, so nothing is shortened or put out of order for it.
LISTENER = """
window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (!target.matches?.("[aria-live]")) continue;
    for (const node of addedNodes) if (node.textContent.trim()) heard.push(node.textContent);
  }
}).observe(document, { childList: true, subtree: true });
document.addEventListener("readystatechange", () => {
  const voice = document.getElementById("announcer")?.dataset;
  if (voice?.speaker === "reader") voice.speed = Infinity;
});
document.addEventListener("securitypolicyviolation", ({ violatedDirective, sourceFile }) => {
  throw new Error(`${location}: ${sourceFile} broke the policy's ${violatedDirective}`);
});
"""

# Each new window would spend a second of CPU on pop-ups for an address bar that nobody sees.
_UNUSED = "WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI"
# Chromium reads only the last such flag, so this repeats what Playwright turns off.
_PLAYWRIGHTS = """
    AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
    DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay
    MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
"""
_FEATURES_OFF = "--disable-features=" + ",".join(f"{_UNUSED} {_PLAYWRIGHTS}".split())
FLAGS = ["--no-proxy-server", "--disable-gpu", _FEATURES_OFF]
# With no memory for tiles, pages are laid out and hit-tested as ever, but screenshots are blank.
NO_PIXELS = "--force-gpu-mem-available-mb=0"

expect.set_options(timeout=30_000)


def chromium_program(*, whole=False):
    """The shell has no windows, and so costs less, but it has no back-forward cache either."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return find_program(*names[whole:], package="chromium")


@contextmanager
def running_chromium(*flags, keeps_pages=False):
    """Playwright turns the back-forward cache off, which no real browser does."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_program(whole=keeps_pages),
            args=[*FLAGS, *flags],
            ignore_default_args=["--disable-back-forward-cache"] * keeps_pages,
        )
        yield browser
        browser.close()


def _usual_options(site):
    # With no graphics card, drawing motion takes more CPU than all the rest of a page.
    return {"base_url": site.url, "viewport": PHONE, "reduced_motion": "reduce"}


def new_page(browser, site, errors, **options):
    return _listening_page(browser.new_context(**_usual_options(site) | options), errors)


@contextmanager
def cold_start(browser, profile, site, errors):
    """A page in a new process, which has only what the last one left in the folder `profile`."""
    with browser.browser_type.launch_persistent_context(
        profile, executable_path=chromium_program(), args=FLAGS, **_usual_options(site)
    ) as context:
        yield _listening_page(context, errors)


def _listening_page(context, errors):
    context.add_init_script(LISTENER)
    context.on("weberror", lambda event: errors.append(event.error.stack))
    context.on("dialog", lambda dialog: errors.append(f"a pop-up: {dialog.message}"))
    return context.new_page()


def be(page, visitor):
    """Give the browser a scripted visitor's session."""
    cookies = visitor.http.cookies.items()
    page.context.add_cookies([{"name": n, "value": v, "url": visitor.url} for n, v in cookies])
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def cards(page, **state):
    hand = page.get_by_role("toolbar", name="Your hand")
    return hand.get_by_role("button", name=CARD_NAME, **state)


def open_sheet(page, name):
    """As on a phone. A wide screen shows Chat and Moves all the time."""
    opener = page.get_by_role("navigation", name="This room").get_by_role("button", name=name)
    if opener.is_visible() and opener.get_attribute("data-js-lit") is None:
        opener.click()
    return page


def close_sheet(page):
    page.get_by_role("dialog").get_by_role("button", name="Close").click()


def result(page):
    return page.get_by_role("heading", name=re.compile(r"(is|are) the (Bhaabi|loser)\."))


def heard(page):
    return page.evaluate("heard")


def wait_to_hear(page, text, times=1):
    # Playwright's own wait_for_function needs eval, which the site's policy forbids.
    script = """async ([text, times]) => {
      for (let tries = 0; tries < 40; tries++) {
        if (heard.filter((line) => line.includes(text)).length >= times) return true;
        await new Promise((resolve) => setTimeout(resolve, 25));
      }
    }"""

    def has_heard():
        with suppress(Error):  # The page was on its way to another.
            return page.evaluate(script, [text, times])

    wait_until(has_heard, repr(text), seconds=90)


def enter_room(page, code):
    """Open the room, and wait until its socket has delivered the table."""
    page.goto(f"/r/{code}/")
    expect(page.locator("#room[data-live]")).to_be_attached()


def sign_up(page, name):
    name = unique(name)
    page.goto("/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Email").fill(f"{name}@example.org")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    expect(page.get_by_role("link", name=f"Your account: {name}")).to_be_visible()
    return name


def save_settings(page, *labels):
    page.goto("/settings/")
    for label in labels:
        page.get_by_label(label, exact=True).check()
    button(page, "Save settings").click()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()


# Looking by role, again and again, would take more CPU than the game does.
_PLAYABLE_OR_OVER = """async () => {
  do await new Promise((resolve) => setTimeout(resolve, 50));
  while (document.querySelector("#hand[data-js-settling]"));
  if (document.getElementById("result-heading")) return null;
  if (document.querySelector("[data-js-sent]")) return [];
  return [...document.querySelectorAll("#hand button:not([aria-disabled])")].map(({ id }) => id);
}"""


def play_to_the_end(*pages):
    """Each person taps their highest playable card, which keeps a game short."""
    playing, give_up_at = list(pages), time.monotonic() + 480
    while playing:
        assert time.monotonic() < give_up_at, "the game did not end"
        for page in playing.copy():
            playable = page.evaluate(_PLAYABLE_OR_OVER)
            if playable is None:
                expect(result(page)).to_be_visible()
                playing.remove(page)
            elif playable:
                highest = max(playable, key=lambda card: RANKS.index(card[1]))
                page.locator(f"#{highest}").click()


_SET_HIDDEN = """(hidden) => {
  const state = hidden ? "hidden" : "visible";
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@contextmanager
def locked_phone(page, relay):
    """The page is hidden and none of its scripts run. Its connections die without a word."""
    page.evaluate(_SET_HIDDEN, True)
    # Chromium's own freezing does nothing to a page that Playwright drives.
    debugger = page.context.new_cdp_session(page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    relay.go_half_open()
    yield
    debugger.detach()
    page.evaluate(_SET_HIDDEN, False)
