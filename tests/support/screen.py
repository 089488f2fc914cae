"""Measures a room's page, which is meant to be one screen on which everything can be read."""

SCREENS = [(320, 568), (390, 664), (568, 320), (844, 390), (768, 1024), (1440, 900)]

_FAULTS = """(leastTarget) => {
  const all = (query) => [...document.querySelectorAll(query)].filter(isSeen);
  const box = (element) => element.getBoundingClientRect();
  function isSeen(element) {
    for (let part = element; part; part = part.parentElement) {
      if (getComputedStyle(part).clipPath !== "none") return false;
    }
    return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const within = (a, b) =>
    a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const faults = [];
  const fault = (element, what) => faults.push(`${element.outerHTML.slice(0, 90)} ${what}`);

  for (const part of all("html, main, .order, #tally > section, #asks")) {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = part;
    const spare = Math.max(scrollWidth - clientWidth, scrollHeight - clientHeight);
    if (spare > 1) fault(part, `scrolls by ${spare} px`);
  }
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  for (const part of all("#room :is(.card, #status, button, a, #verdict):not(.drawer *)")) {
    if (!within(box(part), screen)) fault(part, "is off the screen");
  }
  for (const part of all("#room *")) {
    const hasText = [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(part).fontSize) < 12) fault(part, "is under 12 px");
  }
  const seatParts = all("#seats :is(i, b, em, u, bdi, small)");
  for (const part of seatParts) {
    if (!within(box(part), box(document.querySelector(".felt")))) fault(part, "is off the felt");
  }
  for (const card of all("#trick .card")) {
    for (const other of [...seatParts, ...all("#trick .card, #hand .card, #status")]) {
      if (other !== card && overlap(box(card), box(other))) fault(other, "covers the trick");
    }
  }
  for (const card of all("#hand .card")) {
    const { x, y, width } = box(card);
    const index = box(card.firstElementChild);
    const [near, far] = [Math.max(2, width * 0.14), leastTarget - 1];
    const points = [[x + near, y + near], [x + far, y + far], [index.right - 3, index.bottom - 3]];
    if (points.some((point) => !card.contains(document.elementFromPoint(...point)))) {
      fault(card, "is covered");
    }
  }
  return faults.join("; ");
}"""

_AT_REST = """async () => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const soon = () => new Promise((resolve) => setTimeout(resolve, 30));
  while (document.querySelector("[data-js-settling]")) await soon();
}"""


def come_to_rest(page):
    """Until everything is drawn, and takes taps."""
    page.evaluate(_AT_REST)


def faults_at(page, width, height, least_target=24):
    """Each card in the hand must show its index, and a square of `least_target` px to tap."""
    page.set_viewport_size({"width": width, "height": height})
    come_to_rest(page)
    return page.evaluate(_FAULTS, least_target)


def set_text_size(page, pixels):
    """As the browser's own setting does, so that queries in rem follow it."""
    page.context.new_cdp_session(page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": pixels}}
    )


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
