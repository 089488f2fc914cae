// What `:has()` would tell the style sheets, for Chrome before 105.

/** Gives `element` the attribute `data-js-NAME` while it holds something that NAME's selector matches. */
export function mark(element, selectors) {
  for (const [name, selector] of Object.entries(selectors)) {
    element?.toggleAttribute(`data-js-${name}`, element.querySelector(selector) !== null);
  }
}

/** Calls `markAll` now, and whenever a form is filled in or a part of the page is replaced. */
export function keepMarked(markAll) {
  for (const type of ["input", "change", "pageshow"]) addEventListener(type, markAll);
  addEventListener("reset", () => setTimeout(markAll));
  new MutationObserver(markAll).observe(document.body, { childList: true, subtree: true });
  markAll();
}
