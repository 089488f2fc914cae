"""A newcomer's first minutes: the language, an invitation, Play with people, and the queue."""

import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.support.browser import be, button, cards, enter_room
from tests.support.client import Visitor
from tests.support.processes import wait_until

# Like a phone, it is silent until the first tap.
VOICE = """window.spoken = [];
let isAllowed = false;
addEventListener("pointerdown", () => (isAllowed = true), true);
speechSynthesis.speak = ({ text, lang }) => isAllowed && spoken.push([lang, text]);"""


def choose(page, name, code):
    expect(button(page, name)).to_be_in_viewport(ratio=1)
    button(page, name).click()
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_a_change_of_language_keeps_the_address_and_what_was_typed(open_page, site):
    address = "/accounts/signup/?next=/clubs/#welcome"
    plain = open_page(site, viewport=SMALL, java_script_enabled=False)
    plain.goto(address)
    choose(plain, "اردو", "ur")
    assert plain.url == site.url + address

    page = open_page(site, viewport=SMALL)
    page.goto(address)
    steps = page.evaluate("history.length")
    page.locator("[name=username]").fill("نانی")
    choose(page, "हिन्दी", "hi")
    expect(page.locator("[name=username]")).to_have_value("نانی")
    page.locator("[name=password1]").fill("a long secret")
    choose(page, "اردو", "ur")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    expect(page.locator("[name=password1]")).to_have_value("a long secret")
    expect(page.locator("[name=username]")).to_have_value("نانی")
    expect(page.locator("h1")).not_to_contain_text(re.compile("[a-z\u0900-\u097f]"))
    assert page.evaluate("[history.length, sessionStorage.length]") == [steps, 0]
    assert page.url == site.url + address


def test_an_invitation_brings_a_blind_newcomer_in_by_ear(open_page, site):
    asha, host = Visitor(site), open_page(site, viewport=SMALL)
    code = asha.open_room()
    be(host, asha)
    enter_room(host, code)
    host.locator("#invite-now").click()
    host.get_by_label("Language for them").select_option("ur")
    host.get_by_label("Playing by ear").select_option("speech")
    link = host.locator("#link").input_value()
    assert link.endswith(f"/r/{code}/?lang=ur&ear=speech")
    expect(host.locator("#invite .qr")).to_have_attribute("src", re.compile("lang=ur&ear=speech$"))

    nani = open_page(site, viewport=SMALL, has_touch=True)
    nani.add_init_script(VOICE)
    nani.goto(link[link.index("/r/") :])
    nani.locator("h1").tap()
    expect(nani.locator("[name=nickname]")).to_be_focused()
    spoken = nani.evaluate("spoken")
    assert {language for language, _text in spoken} == {"ur"}
    assert spoken[-1][1] == nani.locator("#door-speech").get_attribute("data-type")
    check(nani)
    nani.keyboard.type("Nani\n")
    expect(nani.locator("#room")).to_have_attribute("data-reads-aloud", "")
    expect(nani.locator("html")).to_have_attribute("lang", "ur")


def test_a_stranger_is_offered_bots_and_finds_the_game_again_from_home(open_page, site):
    page = open_page(site, viewport=SMALL)
    page.goto("/")
    button(page, "Play with people").click()
    expect(button(page, "Start with bots")).to_be_visible()
    check(page)
    button(page, "Start with bots").click()
    expect(cards(page).first).to_be_visible()
    table = page.url
    page.goto("/")
    page.get_by_role("link", name="Return to your game").click()
    expect(page).to_have_url(table)


def test_practice_from_the_queue_leads_to_the_match(page, site):
    asha, bilal = Visitor(site), Visitor(site, "Bilal")
    for each in (asha, bilal):
        each.sign_up()
        each.post("/ranked/join-by-ear/")
    be(page, asha)
    page.goto("/ranked/")
    button(page, "Practise against bots meanwhile").click()
    expect(page.locator("#warming-up")).to_contain_text("still in the queue")
    practice = page.url
    wait_until(lambda: "Fill the table" in bilal.get("/ranked/").text, "the offer of bots")
    bilal.post("/ranked/bots/")
    button(page, "I’m ready").click()
    expect(page.locator("#room-name")).to_have_text("Ranked game")
    assert page.url != practice
