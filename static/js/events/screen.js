// Sets the big screen's type as large as fits. What does not fit at the smallest size goes on further pages.
const PAGE_MS = 10000;
// In units of a screen 720 high, largest first.
const SIZES = [44, 38, 33, 29, 26, 23, 21, 19, 18, 17, 16, 15, 14];
// The least width of a column, in ems, widest first.
const WIDTHS = [13, 11, 9, 8, 7];
// Once there must be pages, they may as well be easy to read.
const PAGED_SIZE = 17;
const PAGED_WIDTH = 10;

const live = document.getElementById("live");
const pager = document.getElementById("pager");
const number = document.getElementById("page-number");
const hold = document.getElementById("hold-page");
// The same as in screen.css. Anything smaller scrolls.
const isScreen = matchMedia("(min-width: 50rem) and (min-height: 28rem)");
let pages = [];
let current = 0;
let timer;

const list = () => document.getElementById("shown");
const fits = (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;

function setType(size, width) {
  document.body.style.setProperty("--size", size);
  document.body.style.setProperty("--width", width);
}

/** The others stay there for a screen reader. */
function showOnly(from, to) {
  [...list().children].forEach((item, index) => item.toggleAttribute("data-js-off", index < from || index >= to));
}

function endOfPage(from, count) {
  let [least, most] = [from + 1, count];
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    showOnly(from, middle);
    if (fits(list())) least = middle;
    else most = middle - 1;
  }
  return least;
}

const fitsAt = (size) =>
  WIDTHS.some((width) => {
    setType(size, width);
    return fits(list());
  });

function layOut() {
  const count = list().children.length;
  const focused = pager.contains(document.activeElement) ? document.activeElement : null;
  showOnly(0, count);
  pager.hidden = true;
  pages = [[0, count]];
  if (isScreen.matches && !(fitsAt(SIZES.at(-1)) && SIZES.some(fitsAt))) {
    setType(PAGED_SIZE, PAGED_WIDTH);
    pager.hidden = false;
    focused?.focus();
    pages = [];
    for (let from = 0; from < count; from = pages.at(-1)[1]) pages.push([from, endOfPage(from, count)]);
  }
  show(Math.min(current, pages.length - 1));
}

function show(page) {
  current = (page + pages.length) % pages.length;
  showOnly(...pages[current]);
  number.textContent = number.dataset.text.replace("{number}", current + 1).replace("{total}", pages.length);
}

const isHeld = () => hold.getAttribute("aria-pressed") === "true";

function turn(by) {
  show(current + by);
  clearTimeout(timer);
  timer = setTimeout(() => turn(isHeld() ? 0 : 1), PAGE_MS);
}

document.getElementById("previous-page").addEventListener("click", () => turn(-1));
document.getElementById("next-page").addEventListener("click", () => turn(1));
hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !isHeld()));
new MutationObserver(layOut).observe(live, { childList: true, characterData: true, subtree: true });
window.addEventListener("resize", layOut);
layOut();
turn(0);
