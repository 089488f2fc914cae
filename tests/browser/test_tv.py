"""A room on a TV, from the host's phone to the sofa."""

import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import check
from tests.support.browser import be, button, enter_room
from tests.support.client import Visitor
from tests.support.screens import path_in

FULL_HD = {"width": 1920, "height": 1080}
_WATCHING = """
window.notes = window.locks = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
navigator.wakeLock.request = async () => ({ released: !++locks });
"""
_CLASHES = """() => {
  const parts = "#seats :is(i, b, em, u, bdi), #trick .card, #result, #status, #join > *, #tally";
  const boxes = [...document.querySelectorAll(parts)]
    .filter((part) => getComputedStyle(part).visibility === "visible")
    .map((part) => [part.outerHTML.slice(0, 60), part.getBoundingClientRect()])
    .filter(([, box]) => box.width > 1);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isOff = (a) => a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight;
  return boxes.flatMap(([name, box], index) => isOff(box) ? [name]
    : boxes.slice(index + 1).filter(([, other]) => meet(box, other)).map(([it]) => [name, it]));
}"""


def test_a_host_puts_the_table_on_a_tv_and_takes_it_off_again(site, page, open_page, relay_to):
    host, relay = Visitor(site), relay_to(site)
    code = host.open_room(turn_seconds=30, reserve_seconds=180)
    players = [host, *(Visitor(site, name).join(code) for name in ("Bilal", "Chand"))]
    asha, bilal, chand = (player.socket(code).ready() for player in players)
    enter_room(be(page, host), code)
    button(page, re.compile("^Invite")).first.click()
    button(page, "Make a link for a TV").click()
    expect(page.locator("#tv-heading")).to_be_focused()
    check(page, also_dark=False)

    tv = open_page(site, viewport={"width": 960, "height": 540}, base_url=relay.url)
    tv.add_init_script(_WATCHING)
    tv.goto("/TV")
    expect(tv.get_by_role("textbox")).to_be_focused()
    tv.keyboard.type(page.locator("#tv-code").inner_text())
    tv.keyboard.press("Enter")
    expect(tv.locator("#room[data-live]")).to_be_attached()
    expect(tv.locator("#join")).to_contain_text(code)
    assert tv.evaluate("locks") == 1
    assert tv.context.cookies() == []

    site.call("deal_position", code, ["QH", "2H", "5C 6C"])
    asha.until(lambda: asha.playable).play("QH")
    expect(tv.get_by_role("img", name="Queen of Hearts")).to_be_visible()
    expect(tv.locator("#status")).to_contain_text("Bilal to play")
    expect(tv.locator("#clock")).to_have_text(re.compile(r"\d+"))
    assert tv.evaluate("notes") == 0
    tv.keyboard.press("Enter")
    expect(button(tv, "Turn sound off")).to_be_focused()

    relay.drop()
    expect(tv.get_by_text("Connection lost")).to_be_visible()
    bilal.until(lambda: bilal.playable).play("2H")
    relay.restore()
    expect(tv.get_by_role("img", name="Two of Hearts")).to_be_visible()
    before = tv.evaluate("notes")
    chand.until(lambda: chand.playable).play("5C")
    expect(tv.locator("#trick[data-cry]")).to_be_attached()
    expect(tv.locator("#latest")).to_contain_text("Bilal gets away")
    assert tv.evaluate("notes") > before
    check(tv, also_dark=False)

    button(page, "People").click()
    button(page, "Invite friends").click()
    expect(page.locator("#tv-control")).to_contain_text("Screens open: 1 of 4.")
    page.get_by_label("Language of the TV").select_option("ur")
    expect(tv.locator("html[lang=ur] #room[data-live]")).to_be_attached()
    old = page.locator("#tv-code").inner_text()
    button(page, "Replace the link").click()
    expect(page.locator("#tv-code")).not_to_have_text(old)
    expect(tv.get_by_role("heading", name="replaced or turned off")).to_be_visible()
    expect(tv.get_by_label("Code for the TV")).to_be_empty()
    expect(tv.locator(".felt")).to_have_count(0)


def test_eight_long_names_fit_every_screen_and_read_from_a_sofa(site, open_page):
    host = Visitor(site, "Gurpreet Kaur Sandhu")
    code = host.open_room(seats=8)
    for name in ("Usman", "Bilal", "Abdul Basit"):
        Visitor(site, f"Muhammad {name}").join(code)
    for _ in range(4):
        host.post(f"/r/{code}/bots/")
    player = host.socket(code).ready()
    tv = open_page(site, viewport=FULL_HD)
    path = path_in(host.post(f"/r/{code}/tv/link/"))

    def fits_every_screen():
        tv.goto(path)
        expect(tv.locator("#room[data-live]")).to_be_attached()
        for size in ((1280, 720), (1024, 768), (768, 1024), (1920, 1080)):
            tv.set_viewport_size(dict(zip(FULL_HD, size, strict=True)))
            tv.evaluate("new Promise((end) => requestAnimationFrame(() => setTimeout(end)))")
            assert tv.evaluate(_CLASHES) == [], size

    host.post(f"/r/{code}/start/")
    site.call("screens.finish_with_the_others_offline", code)
    fits_every_screen()
    expect(tv.locator("#tally li")).to_have_count(8)
    check(tv, also_dark=False)

    site.call("deal_position", code, [f"{rank}H {rank}S" for rank in "23456789"])
    player.until(lambda: sorted(player.playable) == ["2H", "2S"]).play("2H")
    fits_every_screen()
    felt, card = (tv.locator(part).bounding_box() for part in (".felt", "#trick .card"))
    assert felt["width"] * felt["height"] > 0.63 * 1920 * 1080
    assert card["height"] > 1080 / 6
    assert tv.locator("#seat-n bdi").bounding_box()["height"] > 1080 / 25
