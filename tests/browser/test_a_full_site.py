"""Someone opens a room and plays while the site keeps filling up."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import check
from tests.support.browser import button
from tests.support.filling import seeming_full
from tests.support.kits import wait_for_worker

LONGEST_WAIT_MS = 6000


def busy_page(page):
    return page.get_by_role("heading", name="The site is busy")


def wait_until_it_has_tried_again(page, sign):
    """One jump, as more would time out every request and handshake of a slow machine."""
    page.clock.fast_forward(LONGEST_WAIT_MS)
    expect(sign.first).to_be_attached()
    page.wait_for_load_state()


def test_pages_and_posts_go_through_by_themselves_and_once(page, site):
    page.clock.install()
    page.goto("/")
    wait_for_worker(page)
    with seeming_full(site):
        page.goto("/")
        expect(busy_page(page)).to_be_visible()  # Not the offline home.
        page.goto("/rooms/new/")
        expect(busy_page(page)).to_be_visible()
    nickname = page.locator("[name=nickname]:visible")
    wait_until_it_has_tried_again(page, nickname)

    nickname.fill("Asha O'Neil")
    with seeming_full(site):
        nickname.press("Enter")
        expect(page.get_by_text("This page holds what you sent")).to_be_visible()
        check(page, also_dark=False)
    wait_until_it_has_tried_again(page, page.locator("#room"))
    expect(page.locator("#people")).to_contain_text("Asha O'Neil")

    bots = page.locator("#people li[data-bot]")
    with seeming_full(site):
        button(page, "Add bot").first.click()
        expect(page.locator("#unsent[role=alert]")).to_have_text("The site is busy. Trying again…")
    wait_until_it_has_tried_again(page, bots)
    expect(page.locator("#unsent")).to_be_empty()
    expect(bots).to_have_count(1)

    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("asha")
    page.locator("[name=password]").fill("a secret")
    with seeming_full(site):
        page.locator("[name=password]").press("Enter")
        expect(page.locator("#unsent")).to_contain_text("The site is too busy just now.")
    expect(page.locator("[name=password]")).to_have_value("a secret")
