// The sheets. One is open at a time, none is modal, and a wide screen shows chat and moves all the time.
import { setExpanded } from "../disclosure.js";
import { byId, isShown, room, strings } from "../table/page.js";

let open = null;
let opener = null;
let backButton = null;

const isReadable = (drawer) => isShown(drawer) && (open === null || open === drawer);

/** Whether a sheet hides the trick. */
export function isFeltCovered() {
  const [sheet, felt] = [open, room.querySelector(".felt")].map((part) => part?.getBoundingClientRect());
  return Boolean(sheet) && sheet.left < felt.right && felt.left < sheet.right;
}

export function openDrawer(id, by = document.activeElement, { takesFocus = true } = {}) {
  const drawer = byId(id);
  // A sheet that is opened from another goes back to whatever opened that.
  const from = open?.contains(by) ? opener : by;
  if (drawer !== open) shutDrawer();
  if (!isShown(drawer)) {
    [open, opener] = [drawer, from];
    mark(true);
    // Android's Back then closes the sheet, and does not leave the table.
    backButton = globalThis.CloseWatcher && Object.assign(new globalThis.CloseWatcher(), { onclose: shutDrawer });
    drawer.dispatchEvent(new Event("opened"));
  }
  markRead();
  if (takesFocus) drawer.querySelector("h2").focus();
}

export function shutDrawer() {
  if (!open) return;
  const hadFocus = open.contains(document.activeElement);
  for (const button of open.querySelectorAll("[aria-controls][aria-expanded]")) setExpanded(button, false);
  mark(false);
  backButton?.destroy();
  open = null;
  markRead();
  if (hadFocus) (isShown(opener) && opener !== document.body ? opener : byId("turn-bar")).focus();
}

/** A new deal is what everyone came for, but it takes away nobody's form or picture. */
export function shutUnlessInUse() {
  const isTyping = document.activeElement.matches(".drawer :is(input, textarea)");
  if (!isTyping && !open?.matches("#share, #report")) shutDrawer();
}

function mark(isOpen) {
  open.toggleAttribute("data-js-open", isOpen);
  room.toggleAttribute("data-js-covered", isOpen);
  byId(`open-${open.id}`)?.toggleAttribute("data-js-lit", isOpen);
  if (isOpen) open.setAttribute("role", "dialog");
  else open.removeAttribute("role");
}

/** With a `count` the badge has a number, and otherwise it is a dot. */
export function markUnread(id, count = 0) {
  const button = byId(`open-${id}`);
  if (!button || isReadable(byId(id))) return;
  const total = count && Number(button.dataset.unread ?? 0) + count;
  button.dataset.unread = total || "";
  byId(`unread-${id}`).textContent = total ? strings.newMessages.replace("{count}", total) : strings.unread;
}

function markRead() {
  for (const button of room.querySelectorAll("[data-unread]")) {
    if (!isReadable(byId(button.dataset.opens))) continue;
    delete button.dataset.unread;
    byId(`unread-${button.dataset.opens}`).textContent = "";
  }
}

function onClick({ target, detail }) {
  const button = target.closest("button");
  const around = button?.closest(".drawer");
  if (button?.dataset.opens) {
    if (detail > 1) return;
    if (open?.id === button.dataset.opens) shutDrawer();
    else openDrawer(button.dataset.opens, button);
  } else if (button?.matches("[data-shuts]") || (around && button === opener)) {
    shutDrawer();
  } else if (around && !isReadable(around) && button.matches("[aria-controls]")) {
    // Its key was pressed.
    openDrawer(around.id, button, { takesFocus: false });
  }
}

export function listenToDrawers() {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && shutDrawer());
  document.addEventListener("focusin", ({ target }) => {
    if (isFeltCovered() && !target.closest(".drawer, .bar, #asks")) shutDrawer();
  });
  addEventListener("resize", markRead);
  // A sheet makes room for a question.
  new ResizeObserver(([{ target }]) => room.style.setProperty("--asks", `${target.offsetHeight}px`)).observe(byId("asks"));
  // A list that is hidden cannot follow its end, so it goes there when it is shown or resized.
  const toTheEnd = new ResizeObserver((lists) => lists.forEach(({ target }) => (target.scrollTop = target.scrollHeight)));
  for (const list of room.querySelectorAll(".scroller")) toTheEnd.observe(list);
  if (location.hash === "#invite" && byId("invite")) openDrawer("invite");
}
