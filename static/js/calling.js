// Calling the table: times are shown in this device's zone, and what is typed is sent with it.
import "./times.js";

const two = (number) => String(number).padStart(2, "0");

document.addEventListener("htmx:config:request", ({ target, detail }) => {
  if (target.matches("#set-a-time, #use-my-zone")) {
    detail.ctx.request.body.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
  }
});

// It offers the next eight o'clock in the evening.
document.addEventListener("click", ({ target }) => {
  const field = document.getElementById("call-at");
  if (!target.closest("#choose-time") || field.value) return;
  const day = new Date();
  if (day.getHours() >= 20) day.setDate(day.getDate() + 1);
  field.value = `${day.getFullYear()}-${two(day.getMonth() + 1)}-${two(day.getDate())}T20:00`;
  // As if it were typed, so that a refresh of the page around it leaves it alone.
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("done", ({ target }) => {
  const button = document.getElementById("choose-time");
  if (target.id !== "set-a-time" || button.getAttribute("aria-expanded") !== "true") return;
  button.setAttribute("aria-expanded", "false");
  button.focus();
});
