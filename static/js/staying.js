// Shows the page again after a choice of language, with what was typed and no new step for Back.
import { fetchPatiently } from "./patience.js";

const KEY = "typed";
const KEPT_MS = 60000;

const fields = () => [...document.querySelectorAll("main :is(input, textarea, select):not([type=hidden], [readonly])")];
const isTicked = ({ type }) => type === "checkbox" || type === "radio";
const propertyOf = (field) => (isTicked(field) ? "checked" : field.type === "file" ? "files" : "value");
const nameOf = (field) => [field.form?.getAttribute("action"), field.name || field.id, isTicked(field) && field.value].join();

function isChanged(field) {
  if (field.options) return [...field.options].some((option) => option.selected !== option.defaultSelected);
  return isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

function whatWasTyped() {
  // A form that came back refused has what was typed as its defaults.
  const wasRefused = document.querySelector(".field-errors, [aria-invalid], form .note.error");
  const typed = fields().filter((field) => wasRefused || isChanged(field));
  return {
    values: Object.fromEntries(typed.map((field) => [nameOf(field), field[propertyOf(field)]])),
    open: [...document.querySelectorAll("details")].map((each) => each.open),
  };
}

function putBack({ values, open }) {
  document.querySelectorAll("details").forEach((each, index) => (each.open ||= open[index]));
  const typed = fields().filter((field) => nameOf(field) in values);
  for (const field of typed) field[propertyOf(field)] = values[nameOf(field)];
  // Only once all are back, so that whatever follows a form sees the whole of it.
  for (const field of typed) field.dispatchEvent(new Event("input", { bubbles: true }));
  for (const field of typed.filter((each) => each.checked !== false)) field.dispatchEvent(new Event("change", { bubbles: true }));
  document.querySelector("#languages [aria-current]")?.focus({ preventScroll: true });
}

/** A password is never stored, and a file cannot be, so their page changes its words where it stands. */
async function changeInPlace() {
  const response = await fetchPatiently(location.href);
  if (response.status >= 500) throw new Error(`The page was answered with ${response.status}`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const typed = whatWasTyped();
  await htmx.swap({ sourceElement: document.body, target: document.body, swap: "innerMorph", text: fresh.body.innerHTML });
  for (const name of ["lang", "dir"]) document.documentElement[name] = fresh.documentElement[name];
  document.title = fresh.title;
  putBack(typed);
}

/** A page whose address names a language has `moved` to the new one's. */
export function showAgain(moved) {
  if (moved) history.replaceState(history.state, "", moved + location.hash);
  const isSecret = (field) => field.type === "password" || field.type === "file";
  if (fields().some((field) => isSecret(field) && field.value)) return changeInPlace();
  const typed = whatWasTyped();
  for (const field of fields().filter(isSecret)) delete typed.values[nameOf(field)];
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...typed, at: Date.now(), address: location.href }));
  } catch {
    return changeInPlace();
  }
  location.reload();
}

export function carryOn() {
  const typed = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (typed?.address === location.href && Date.now() - typed.at < KEPT_MS) putBack(typed);
}
