// Enter in a form presses its first button, even one that a grave sanction has hidden.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#at-once button");
  if (!button || button.getClientRects().length) return;
  event.preventDefault();
  const asking = document.getElementById("grave");
  asking.setAttribute("aria-expanded", true);
  asking.focus();
});
