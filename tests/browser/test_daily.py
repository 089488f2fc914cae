"""A visitor plays the daily deal on a small phone, and shares the result."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import button, play_to_the_end


def test_three_hands_and_the_lines_to_share(site, open_page):
    site.call("daily.ready_a_short_day")
    site.call("daily.others_finish", "ALA", "LLA")
    page = open_page(site, viewport=SMALL, timezone_id="Asia/Karachi")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/daily/")
    expect(page.locator("#countdown time")).to_contain_text("5:00")
    for way_on in ("Play hand 1 of 3", "Next hand", "Next hand"):
        with page.expect_navigation():
            button(page, way_on).click()
        play_to_the_end(page)
    button(page, "See how you did").click()
    expect(page.locator("#own-score")).to_have_text("3 of 3")
    button(page, "Copy").click()
    expect(page.locator("#copied")).to_have_text("Copied.")
    assert "✓ ✓ ✓ · Got away in 3 of 3" in page.evaluate("navigator.clipboard.readText()")
    check(page)
