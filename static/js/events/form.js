// A new event starts in this device's zone, at seven this evening or tomorrow's.
import { keepMarked, mark } from "../marks.js";
import "../presets.js";

const form = document.getElementById("event-form");

// events.css hides the fields that these choices make pointless.
keepMarked(() => {
  mark(form, {
    "with-cards": "[name=venue][value=cards]:checked",
    knockout: "[name=format][value=knockout]:checked",
    "in-rounds": "[name=format]:not([value=knockout]):checked",
    uncut: "[name=cut]:placeholder-shown",
  });
  for (const field of form.querySelectorAll("[id^=field-]")) {
    mark(field, { ticked: ":checked", wrong: ":invalid, .field-errors" });
  }
});

const { starts_at: start, time_zone: zone } = form.elements;

if (start && !start.value) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some(({ value }) => value === own)) zone.value = own;
  const day = new Date();
  if (day.getHours() >= 19) day.setDate(day.getDate() + 1);
  const two = (number) => String(number).padStart(2, "0");
  start.value = `${day.getFullYear()}-${two(day.getMonth() + 1)}-${two(day.getDate())}T19:00`;
}
