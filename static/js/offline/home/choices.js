// The choices beside Play against bots, which here no server fills in or reads.
import { summarise } from "../../bot-summary.js";
import { playerHere } from "../../device/person.js";
import "../../presets.js";

const isBox = (field) => field.type === "checkbox";
const fieldsOf = (form) => [...form.querySelectorAll("input:not([name=preset])")];

export function chosen(form) {
  const given = fieldsOf(form).filter((field) => isBox(field) || field.checked);
  const choices = Object.fromEntries(given.map((field) => [field.name, isBox(field) ? field.checked : field.value]));
  return { ...choices, players: Number(choices.players) };
}

/** They may be as they are stored, or as the live form would post them. One that is not offered is passed over. */
function choose(form, choices) {
  for (const field of fieldsOf(form).filter(({ name }) => name in choices)) {
    const value = String(choices[field.name]);
    if (isBox(field)) field.checked = ["true", "True", "on"].includes(value);
    else if (field.value === value) field.checked = true;
  }
  // Only the site has bots that are stronger still.
  const levels = [...form.elements.level];
  if (choices.level && !levels.some(({ value }) => value === choices.level)) levels.at(-1).checked = true;
}

/** A box that is not ticked is not posted. */
function broughtAlong(form) {
  const posted = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (!posted.players) return null;
  history.replaceState(null, "", location.pathname);
  return { ...Object.fromEntries(fieldsOf(form).filter(isBox).map(({ name }) => [name, false])), ...posted };
}

export function offerChoices(form) {
  const { table, preferences } = playerHere();
  const rules = form.querySelector("[data-presets]");
  const ownWord = preferences.loser_word === "loser" ? { loser_word: "loser" } : {};
  const presets = Object.entries(JSON.parse(rules.dataset.presets)).map(([name, preset]) => [name, { ...preset, ...ownWord }]);
  rules.dataset.presets = JSON.stringify(Object.fromEntries(presets));
  choose(form, broughtAlong(form) ?? { ...table, ...ownWord });
  // The presets follow a change to any option.
  rules.querySelector(".fold input").dispatchEvent(new Event("change", { bubbles: true }));
  rules.querySelector("details").open = !form.elements.preset.value;
  summarise();
}
