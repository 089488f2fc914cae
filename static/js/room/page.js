// The room page's fixed parts, and its translated strings.

export const byId = (id) => document.getElementById(id);
export const room = byId("room");
export const strings = byId("strings").dataset;
export const isMyTurn = () => byId("status").classList.contains("mine");
export const isShown = (element) => element != null && element.getClientRects().length > 0;

/** Adds to a scrolling list, following the end unless the reader has scrolled back. */
export function appendTo(list, items, limit) {
  const scroller = list.parentElement;
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
  list.append(...items);
  while (list.children.length > limit) list.firstElementChild.remove();
  if (atEnd) scroller.scrollTop = scroller.scrollHeight;
}
