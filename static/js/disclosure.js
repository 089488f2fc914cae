// A button with aria-expanded shows the element that follows it, or the one it controls.

function setExpanded(button, expanded) {
  button.setAttribute("aria-expanded", expanded);
  const panel = document.getElementById(button.getAttribute("aria-controls"));
  panel?.toggleAttribute("data-js-expanded", expanded);
  if (panel?.classList.contains("shown")) panel.hidden = !expanded;
}

export function closePanelAround(element) {
  const button = element.closest(".reveal")?.previousElementSibling;
  if (!button) return;
  setExpanded(button, false);
  button.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[aria-expanded]");
  if (button) setExpanded(button, button.getAttribute("aria-expanded") !== "true");
  if (target.closest("[data-closes]")) closePanelAround(target);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") closePanelAround(target);
});
