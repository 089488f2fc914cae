"""Every table size on every screen: all of it readable, tappable and clear of the trick."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import PACK
from tests.support.browser import cards

SCREENS = [(320, 568), (390, 844), (844, 390), (1440, 900)]
NAMES = ("محمد عبدالرحمٰن چوہدری", "W" * 24, "ਹਰਪ੍ਰੀਤ ਕੌਰ ਧਾਲੀਵਾਲ", "लक्ष्मीनारायण त्रिपाठी")
FAULTS = """() => {
  const all = (query) => [...document.querySelectorAll(query)].filter((e) => e.offsetWidth > 1);
  const box = (element) => element.getBoundingClientRect();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  const felt = box(document.querySelector(".felt"));
  const seatParts = all("#seats li > *, #seats .tag");
  for (const part of seatParts) {
    const { left, right } = box(part);
    if (left < felt.left || right > felt.right) faults.push(`${part.outerHTML} is off the felt`);
  }
  for (const card of all("#trick .card")) {
    for (const other of [...seatParts, ...all("#trick .card, #hand .card, #status")]) {
      const covers = other !== card && overlap(box(card), box(other));
      if (covers) faults.push(`${other.outerHTML} covers the trick`);
    }
  }
  for (const card of all("#hand .card")) {
    card.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = box(card);
    if (width < (innerWidth === 390 ? 44 : 36)) faults.push(`${card.id} is ${width} px wide`);
    for (const [across, down] of [[0.2, 0.2], [0.5, 0.5], [0.8, 0.8]]) {
      const hit = document.elementFromPoint(x + width * across, y + height * down);
      if (!card.contains(hit)) faults.push(`${card.id} is covered`);
    }
  }
  scrollTo(0, 0);
  return faults;
}"""


@pytest.mark.parametrize("players", range(3, 9))
def test_a_full_trick_and_a_hand_of_thirty_fit(page, sit, players):
    page.emulate_media(reduced_motion="reduce")
    mine = [card for card in PACK if card[1] in "SD"] + ["JH", "QH", "KH", "AH"]
    theirs = [f"{rank}H {rank}C" for rank in range(2, players + 1)]
    friends = NAMES[: players - 1]
    sitting = sit(
        " ".join(mine), *theirs, leader=1, friends=friends, turn_seconds=30, take_cards="free"
    )
    for index in range(len(friends)):
        sitting.friend_plays(index, f"{index + 2}H")
    expect(cards(page, disabled=False)).to_have_count(4)

    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(FAULTS) == [], f"at {width}x{height}"
        if width > 320:
            expect(cards(page).last).to_be_in_viewport(ratio=1)
