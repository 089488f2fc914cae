"""A game on a phone's screen in Firefox, and in WebKit, which is Safari's engine."""

import pytest

from tests.support.processes import wait_until
from tests.support.sitting import Sitting

# The first bot's only card is a tochoo, and so it gets away. Bilal picks up, and loses.
HANDS = ("2H 5C", "KH 9C", "9S", "3C")

_SCROLLS = """
const { scrollWidth, scrollHeight } = document.scrollingElement;
return scrollWidth > innerWidth || scrollHeight > innerHeight;
"""
_ON_SCREEN = """
return [...document.querySelectorAll(arguments[0])].filter((element) => {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const fits = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  return fits && width > 20 && height > 10 && getComputedStyle(element).visibility === "visible";
}).length;
"""
_MISBEHAVE = """
document.body.append(Object.assign(document.createElement("script"), { textContent: "1" }));
document.getElementById("why").remove();
"""
_WISH = """
const choices = { players: 3, level: "strong" };
window.sessionStorage.setItem("offline-wish", JSON.stringify({ kind: "bots", choices }));
"""
_PLAY_AND_HEAR_THE_SEARCH = """
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (question) {
  this.addEventListener("message", () => (document.body.dataset.searched = ""));
  postMessage.call(this, question);
};
document.querySelector("#hand > :not([aria-disabled])").click();
"""


@pytest.fixture(params=["firefox", "webkit"])
def phone(request, site, tmp_path):
    drivers = pytest.importorskip("tests.support.other_browsers")
    with getattr(drivers, f"running_{request.param}")(tmp_path) as phone:
        yield phone


def shows(phone, selector, count=1):
    wait_until(lambda: phone.run(_ON_SCREEN, selector) == count, f"{count} of {selector}", 30)
    assert not phone.run(_SCROLLS)


def plays_and_resumes_on_the_device(site, phone):
    phone.enter_device_table(site, _WISH)
    phone.wait_for("#status.mine")
    phone.run(_PLAY_AND_HEAR_THE_SEARCH)
    phone.wait_for("[data-searched] #status.mine")
    hand = "return document.getElementById('hand').dataset.words"
    held = phone.run(hand)
    assert phone.errors() == []
    phone.enter_device_table(site)
    assert phone.run(hand) == held
    # The page that is left is kept for Back, and must not keep the store locked.
    phone.run("location.assign('/offline/')")
    phone.wait_for("#carry-on:not([hidden])")
    phone.run("document.querySelector('.lessons button').click()")
    phone.wait_for(".in-lesson #room[data-live]")


def test_a_game_is_played_to_its_end_on_one_screen(site, phone):
    plays_and_resumes_on_the_device(site, phone)
    sitting = Sitting(site, None, *HANDS, friends=["Bilal"])
    phone.enter_room(sitting.host, sitting.code)
    phone.resize(390, 664)
    shows(phone, "#hand button", 2)

    phone.tap("#c2H")
    shows(phone, "#trick .card")
    shows(phone, "#hand button")
    sitting.friend_plays(0, "KH")
    phone.wait_for("#move-list", "Nine of Spades: a tochoo!")
    phone.wait_for("#move-list", "away")

    shows(phone, "#moves", 0)
    phone.tap("[data-opens=moves]")
    shows(phone, "#moves")
    phone.tap("#moves [data-shuts]")
    shows(phone, "#moves", 0)

    sitting.friend_plays(0, "9C")
    phone.drag("#c5C:not([aria-disabled])", up=200)
    phone.wait_for("#result-heading", "Bilal is the Bhaabi.")
    shows(phone, "#verdict")
    shows(phone, "#result li", len(HANDS))
    assert phone.errors() == []

    # That would prove nothing if this browser's errors went unheard.
    phone.run(_MISBEHAVE)
    sitting.host.post(f"/r/{sitting.code}/start/")
    for error in ("script-src", "TypeError"):
        wait_until(lambda error=error: error in str(phone.errors()), error, 30)
