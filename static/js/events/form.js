// A new event starts in this device's zone, at seven this evening or tomorrow's.
import "../presets.js";

const { starts_at: start, time_zone: zone } = document.getElementById("event-form").elements;

if (start && !start.value) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...zone.options].some(({ value }) => value === own)) zone.value = own;
  const day = new Date();
  if (day.getHours() >= 19) day.setDate(day.getDate() + 1);
  const two = (number) => String(number).padStart(2, "0");
  start.value = `${day.getFullYear()}-${two(day.getMonth() + 1)}-${two(day.getDate())}T19:00`;
}
