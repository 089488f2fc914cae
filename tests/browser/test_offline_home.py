"""What the home page does when the site is gone or slow, and the offer to install it."""

import re
import socket

from playwright.sync_api import expect

from games.models.rules import RULE_FIELDS
from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import button, result, save_settings, wait_to_hear
from tests.support.kits import kilobytes_after_the_home_page
from tests.support.sitting import Sitting

BUDGET_KB = 150
BROWSERS_OFFER = """() => {
  const offer = new Event("beforeinstallprompt", { cancelable: true });
  offer.prompt = () => (window.wasPrompted = true);
  dispatchEvent(offer);
}"""
IN_SAFARI = "Object.defineProperty(navigator, 'standalone', { value: false })"
FOCUS = "document.activeElement.id"
COVERED = """(offer) => {
  const a = offer.getBoundingClientRect();
  const isUnder = (b) => b.width > 1 && a.left < b.right && b.left < a.right
    && a.top < b.bottom && b.top < a.bottom;
  return [...document.querySelectorAll(".bar button, .outcome, .foot")]
    .filter((each) => isUnder(each.getBoundingClientRect())).map((each) => each.className);
}"""


def state(page):
    return page.locator("#site-state p:visible")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_a_site_that_is_slow_or_down_says_so_and_offers_the_device(site, open_page, relay_to):
    relay = relay_to(site)
    page = open_page(relay, viewport=SMALL)
    save_settings(page, "Dark", "thulla", "loser")
    assert kilobytes_after_the_home_page(page, relay) < BUDGET_KB
    page.reload()
    expect(link(page, "Play on this device")).to_be_visible()

    page.get_by_text("Change", exact=True).click()
    for label in ("6", "Expert", "Classic"):
        page.get_by_label(label, exact=True).check()
    page.context.route("**/play/bots/", lambda route: route.fulfill(status=504))
    button(page, "Play against bots").click(no_wait_after=True)
    expect(page.get_by_role("alert").filter(has_text="is not answering")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(page.locator("#will-deal")).to_have_text("6 players · Strong · Classic")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    names = page.locator("#play input").evaluate_all("all => all.map(({ name }) => name)")
    assert set(names) == {"players", "level", "preset", *RULE_FIELDS}
    expect(page.locator(".choices span span")).to_have_count(0)

    for status in (502, 503, 504):
        page.context.route(f"{relay.url}/", lambda route, _, s=status: route.fulfill(status=s))
        page.goto("/")
        expect(state(page)).to_contain_text("cannot be reached")
    page.context.unroute_all()

    relay.stall()
    page.goto("/")
    expect(state(page)).to_contain_text("very slow")
    page.get_by_text("Change", exact=True).click()
    page.get_by_label("3", exact=True).check()
    place = button(page, "Deal this table").bounding_box()
    relay.restore()
    wait_to_hear(page, "The site is answering again.")
    assert button(page, "Deal this table").bounding_box() == place
    check(page, also_dark=False)
    link(page, "Go back to the site").click()
    expect(link(page, "Create a room")).to_be_visible()
    expect(page).to_have_url(f"{relay.url}/")

    relay.drop()
    page.goto("/r/BBBBBB/")
    link(page, "Play offline").click()
    link(page, "How to play").first.click()
    expect(button(page, "The thulla")).to_be_visible()
    expect(page.get_by_role("main")).not_to_contain_text(re.compile("Bhaabi|tochoo"))


def offer_on(page):
    page.clock.fast_forward(2600)
    return page.get_by_role("group", name=re.compile("nstall Getaway"))


def test_installing_is_offered_once_after_a_game_and_only_where_it_would_help(site, open_page):
    sitting = Sitting(site, None, "AS KS", "2S", "3S")
    site.call("sharing.finish", sitting.code)

    def after_the_game(url=site.url, script=""):
        page = open_page(site, base_url=url, has_touch=True, viewport=SMALL)
        page.add_init_script(script)
        page.clock.install()
        cookies = sitting.host.http.cookies.items()
        page.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        page.goto(f"/r/{sitting.code}/")
        expect(result(page)).to_be_attached()
        return page

    page = after_the_game()
    place, focus = button(page, "Play again").bounding_box(), page.evaluate(FOCUS)
    page.evaluate(BROWSERS_OFFER)
    assert offer_on(page).evaluate(COVERED) == []
    assert (button(page, "Play again").bounding_box(), page.evaluate(FOCUS)) == (place, focus)
    wait_to_hear(page, "Install Getaway")
    button(page, "Install").click()
    assert page.evaluate("wasPrompted")
    page.reload()
    page.evaluate(BROWSERS_OFFER)
    expect(offer_on(page)).to_have_count(0)

    steps = offer_on(after_the_game(script=IN_SAFARI))
    expect(steps).to_contain_text("Add to Home Screen")
    assert steps.evaluate(COVERED) == []
    expect(offer_on(after_the_game(script=IN_SAFARI.replace("false", "true")))).to_have_count(0)
    plain_http = f"http://{socket.gethostname().lower()}.local:{site.port}"
    page = after_the_game(plain_http, IN_SAFARI)
    expect(offer_on(page)).to_have_count(0)
    page.goto("/")
    page.context.set_offline(True)
    expect(link(page, "Play on this device")).to_have_count(0)
