"""A phone's own habits: its screen, its sound, its age, and settings over the table."""

import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import SMALL, check
from tests.browser.test_table import HANDS, TWO_FRIENDS, card
from tests.support.browser import _SET_HIDDEN, button, cards, result, wait_to_hear
from tests.support.processes import wait_until
from tests.support.sitting import Sitting

# As WebKit's source has it: a wake lock, sound and speech each need a first gesture.
LIKE_AN_IPHONE = """
const inGesture = () => ["click", "touchend", "keydown"].includes(window.event?.type);
let wasTapped = false;
addEventListener("click", () => (wasTapped = true), true);
window.locks = [];
navigator.wakeLock.request = async () => {
  if (!wasTapped) throw new DOMException("", "NotAllowedError");
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
};
window.spoken = [];
let maySpeak = false;
speechSynthesis.speak = (utterance) => {
  if ((maySpeak ||= inGesture())) spoken.push(utterance.text);
  setTimeout(() => utterance.onend?.(), 5);
};
window.sound = { state: "suspended", notes: 0 };
Object.defineProperty(AudioContext.prototype, "state", { get: () => sound.state });
AudioContext.prototype.resume = () =>
  new Promise((resolve) => inGesture() && resolve((sound.state = "running")));
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => sound.notes++;
"""


def becomes_true(page, script):
    wait_until(lambda: page.evaluate(script), script)


def test_one_tap_starts_the_wake_lock_sound_and_speech(site, page):
    def locks_held(count):
        becomes_true(page, f"locks.filter((lock) => !lock.released).length === {count}")

    page.add_init_script(LIKE_AN_IPHONE)
    sitting = Sitting(site, page, *HANDS, leader=1, **TWO_FRIENDS).enter()
    voice = {"speaker": "both", "speed": 300}
    page.evaluate("(voice) => Object.assign(announcer.dataset, voice) && null", voice)
    page.locator(".felt").click()
    locks_held(1)
    sitting.friend_plays(0, "2H")
    becomes_true(page, "sound.notes > 0 && spoken.some((line) => line.includes('Two of Hearts'))")

    page.evaluate(_SET_HIDDEN, True)
    locks_held(0)
    page.evaluate("Object.assign(sound, { state: 'interrupted', notes: 0 })")
    sitting.friend_plays(1, "KH")
    page.evaluate(_SET_HIDDEN, False)
    locks_held(1)
    expect(cards(page, disabled=False)).to_have_count(1)
    assert page.evaluate("sound.notes") == 0
    card(page, "Queen of Hearts").click()
    becomes_true(page, "sound.notes > 0")

    expect(cards(page)).to_have_count(2)
    for visitor in sitting.visitors:
        visitor.post(f"/r/{sitting.code}/leave/")
    cards(page, disabled=False).first.click()
    expect(result(page)).to_be_visible()
    locks_held(0)


def test_settings_open_over_the_table_which_is_still_seen_and_heard(site, open_page):
    page, sockets = open_page(site, viewport=SMALL, reduced_motion="reduce"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    sitting = Sitting(site, page, *HANDS, leader=2, turn_seconds=30, **TWO_FRIENDS).enter()
    opened, sheet = len(sockets), page.get_by_role("dialog", name="Settings")
    button(page, "Settings").dblclick()
    sheet.get_by_label("Dark", exact=True).check()
    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_attribute("data-theme", "auto")
    expect(button(page, "Settings")).to_be_focused()

    button(page, "Settings").click()
    for label in ("Large", "By rank", "Confirm before playing a card", "thulla"):
        sheet.get_by_label(label, exact=True).check()
    sitting.friend_plays(1, "KH")
    expect(sheet.locator("[aria-live]")).to_contain_text("Your turn: follow Hearts.")
    expect(sheet.locator("#turn-now")).to_have_text("Your turn: follow Hearts.")
    expect(sheet.locator("#clock-now")).to_have_text(re.compile(r"\d"))
    expect(sheet.locator("#clock-now")).to_be_in_viewport()
    site.call("set_seconds_left", sitting.code, 600)
    check(page)
    sheet.get_by_label("Your nickname").fill("<>")
    button(page, "Save settings").click()
    expect(sheet.get_by_label("Your nickname")).to_have_attribute("aria-invalid", "true")
    expect(sheet.get_by_label("Your nickname")).to_be_focused()
    sheet.get_by_label("Your nickname").fill("Asha")
    button(page, "Save settings").click()

    wait_to_hear(page, "Your settings are saved.")
    expect(sheet).to_be_hidden()
    expect(page.locator("html")).to_have_attribute("data-card-size", "large")
    expect(cards(page)).to_have_text(["5", "9", "Q"])
    card(page, "Queen of Hearts").click()
    wait_to_hear(page, "Choose it again to play it.")
    assert len(sockets) == opened

    button(page, "Settings").click()
    sheet.get_by_label("اردو").check()
    page.context.set_offline(True)
    expect(sheet.locator("#turn-now")).to_have_text("Reconnecting…")
    page.context.set_offline(False)
    button(page, "Save settings").click()
    expect(page.locator("html")).to_have_attribute("lang", "ur")


def test_only_an_older_browser_is_told_that_it_is_too_old(site, open_page):
    def without_the_newest_feature(route):
        styles = route.fetch().text().replace("contain:", "unknown:")
        route.fulfill(body=styles, content_type="text/css")

    page = open_page(site, service_workers="block")
    page.goto("/how-to-play/")
    message = page.get_by_text("use Safari 15.4, Chrome 96 or Samsung Internet 17")
    expect(message).to_be_attached()
    expect(message).to_be_hidden()
    page.route("**/site*.css", without_the_newest_feature)
    page.reload()
    expect(message).to_be_in_viewport()
