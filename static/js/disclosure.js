// A button with aria-expanded shows the element that follows it, or the one it controls.

export function setExpanded(button, expanded) {
  button.setAttribute("aria-expanded", expanded);
  const panel = document.getElementById(button.getAttribute("aria-controls"));
  panel?.toggleAttribute("data-js-expanded", expanded);
  if (panel?.classList.contains("shown")) panel.hidden = !expanded;
  // It is somewhere else on the page, where Tab would not lead.
  if (expanded && panel?.classList.contains("folded")) panel.focus();
}

/** Returns whether there was one. */
export function closePanelAround(element) {
  const panel = element.closest(".reveal, .folded");
  if (!panel) return false;
  const button = panel.matches(".folded") ? document.querySelector(`[aria-controls="${panel.id}"]`) : panel.previousElementSibling;
  setExpanded(button, false);
  button.focus();
  return true;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[aria-expanded]");
  if (button) setExpanded(button, button.getAttribute("aria-expanded") !== "true");
  if (target.closest("[data-closes]")) closePanelAround(target);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && closePanelAround(event.target)) event.preventDefault();
});
