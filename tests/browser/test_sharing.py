"""The Share sheet, and the pictures that it draws."""

import struct
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.test_accessibility import check
from tests.support.browser import button, wait_to_hear
from tests.support.sitting import Sitting

SMALLEST = {"width": 320, "height": 568}
# The phone's own sheet, which a test cannot open. It notes whether the tap was still going on.
A_PHONE_THAT_SHARES = """
navigator.canShare = ({ files }) => files[0].type === "image/png";
navigator.share = async ({ files, text }) => {
  window.shared = { size: files[0].size, text, during: window.event?.type };
  if (window.refusal) throw new DOMException("", window.refusal);
};
"""
NOTE_LETTERING = """
window.written = [];
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, room = Infinity) {
  const ink = this.measureText(text);
  const squeeze = Math.min(1, room / ink.width);
  const left = x - ink.actualBoundingBoxLeft * squeeze;
  const right = x + ink.actualBoundingBoxRight * squeeze;
  const [top, bottom] = [y - ink.actualBoundingBoxAscent, y + ink.actualBoundingBoxDescent];
  (window.canvases ??= new Set()).add(this.canvas);
  if (text) (written[canvases.size - 1] ??= []).push({ text, left, right, top, bottom });
  fillText.apply(this, arguments);
};
"""


def test_a_result_is_saved_or_copied_and_outlives_the_next_deal(site, open_page):
    page, asked = open_page(site, viewport=SMALLEST), []
    page.on("request", lambda request: asked.append(request.url))
    sitting = Sitting(site, page, "AS KS", "2S", "3S", friends=["Bilal", "Chand"])
    site.call("sharing.finish", sitting.code)
    sitting.enter()
    assert not [url for url in asked if "share" in url]

    page.route("**/share/", lambda route: route.abort(), times=1)
    button(page, "Share").click()
    expect(page.locator("#share")).to_contain_text("could not be reached")
    page.keyboard.press("Escape")
    button(page, "Share").click()
    picture, save = page.locator("#share-picture"), page.get_by_role("link", name="Save picture")
    expect(save).to_be_in_viewport(ratio=1)
    expect(button(page, "Share picture")).to_have_count(0)
    alt = picture.get_attribute("alt")
    assert f"{sitting.host.name} is the Bhaabi." in alt
    expect(page.get_by_label("The picture’s text")).to_have_value(f"{alt}\n\n{site.url}/")
    check(page)

    with page.expect_download() as download:
        save.click()
    png = download.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">II", png[16:24])) == (b"PNG", (1080, 1080))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy text").click()
    wait_to_hear(page, "The text is copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(alt)

    page.get_by_role("radio", name="Tally").check()
    site.call("deal_position", sitting.code, ["AS KS", "2S", "3S"])
    expect(page.get_by_text("This is from before it.")).to_be_visible()
    assert "The tally after 1 game" in picture.get_attribute("alt")
    site.call("sharing.finish", sitting.code)
    expect(page.get_by_role("img", name="The tally after 2 games")).to_be_visible()
    expect(page.get_by_text("This is from before it.")).to_be_hidden()
    expect(page.get_by_role("radio", name="Tally")).to_be_focused()


def test_a_full_table_of_long_names_fits_in_urdu_and_is_sent_during_the_tap(site, open_page):
    page = open_page(site, locale="ur")
    page.context.add_init_script(A_PHONE_THAT_SHARES + NOTE_LETTERING)
    names = ["W" * 24, "محمد عبدالرحمٰن چوہدری 2", "Muhammad Abdur Rahman Ch", "ਹਰਪ੍ਰੀਤ ਕੌਰ ਗਿੱਲ"]
    hands = ["AS KS", *(f"{rank}S" for rank in range(2, 9))]
    sitting = Sitting(site, page, *hands, name="عید at Nani’s 🎉 " + "W" * 24)
    site.call("sharing.finish", sitting.code, names)
    sitting.enter()
    page.locator("#share-result").click()
    page.locator("#share-send").click()
    shared = page.evaluate("shared")
    assert (shared["during"], shared["size"] > 10_000) == ("click", True)
    assert shared["text"] == page.locator("#share-text").input_value()

    result, tally = page.evaluate("written")
    for texts in (result, tally):
        assert all(40 < each["left"] < each["right"] < 1040 for each in texts)
        assert [pair for pair in combinations(texts, 2) if overlap(*pair)] == []
        at = {each["text"]: each for each in texts}
        assert all(at[name]["right"] > 880 for name in names)

    page.evaluate("window.refusal = 'AbortError'")
    page.locator("#share-send").click()
    expect(page.locator("#share-said")).to_be_empty()
    page.evaluate("window.refusal = 'NotAllowedError'")
    page.locator("#share-send").click()
    expect(page.locator("#share-said")).not_to_be_empty()


def overlap(one, other):
    return all(
        one[start] < other[end] and other[start] < one[end]
        for start, end in (("left", "right"), ("top", "bottom"))
    )
