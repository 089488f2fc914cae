import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import FOR_ACCOUNTS, FOR_VISITORS, SMALL, check
from tests.support.browser import be
from tests.support.client import Visitor
from tests.support.sitting import Sitting

# A headless browser has no voices, so these stand in for a phone's.
VOICES = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () =>
  [["English", "en-GB"], ["Urdu", "ur_PK"]].map(([name, lang]) => ({ name, lang }));
speechSynthesis.speak = (utterance) => {
  spoken.push([utterance.lang, utterance.voice?.name]);
  utterance.onend();
};"""
# Runs of English words, outside names, code and addresses.
ENGLISH = """() => {
  const page = document.body.cloneNode(true);
  for (const part of page.querySelectorAll("bdi, pre, script, [translate=no]")) part.remove();
  return page.textContent.match(/[A-Za-z]{3,} [a-z]{3,}/g) ?? [];
}"""


def test_choosing_urdu_in_settings_changes_the_page_and_the_voice(page):
    page.add_init_script(VOICES)
    page.goto("/settings/")
    expect(page.get_by_text("model-translated")).to_be_visible()
    page.get_by_label("اردو").check()
    page.get_by_role("button", name="Save settings").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    page.locator("#test-speech").click()
    assert page.evaluate("spoken") == [["ur", "Urdu"]]


def test_the_table_stays_clockwise_in_urdu(open_page, site):
    page = open_page(site, locale="ur-PK", viewport=SMALL)
    Sitting(site, page, "QH 5C", "2H 6C", "KH 7C", "3H 8C", friends=["Ali 2", "بلال"]).enter()
    west, east = (page.locator(f"#seat-{place}") for place in "we")
    expect(west).to_contain_text("Ali 2")
    assert west.bounding_box()["x"] < east.bounding_box()["x"]
    expect(page.locator("#hand button").first).to_have_attribute("aria-label", re.compile("پان"))
    check(page)


def test_an_open_table_turns_anticlockwise_in_urdu(open_page, site):
    page = open_page(site, locale="ur-PK", viewport=SMALL)
    sitting = Sitting(site, page, friends=["Ali 2", "بلال"]).enter()
    seats = page.locator("#seats > li:not([hidden])")
    me, following = seats.nth(0), seats.nth(1)
    expect(following).to_have_id("seat-w")
    usual = page.locator("#direction").text_content()
    site.call("change_room", sitting.code, {"is_anticlockwise": True})
    expect(following).to_have_id("seat-e")
    expect(following).to_contain_text("Ali 2")
    assert following.bounding_box()["x"] > me.bounding_box()["x"]
    expect(page.locator("#seats")).not_to_have_accessible_name(usual)


@pytest.mark.parametrize("locale", ["ur-PK", "hi-IN", "pa-IN"])
def test_no_english_is_left_and_nothing_overflows(open_page, site, locale):
    page, member = open_page(site, locale=locale, viewport=SMALL), Visitor(site)
    member.sign_up()
    for path in [*FOR_VISITORS, *FOR_ACCOUNTS, "/accounts/2fa/", "/account/bots/"]:
        if path == FOR_ACCOUNTS[0]:
            be(page, member)
        page.goto(path)
        assert page.evaluate(ENGLISH) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= SMALL["width"], path
