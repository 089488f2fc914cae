// A person's settings in a modal sheet over the table, which plays on behind it.
import { showLook } from "../look.js";
import { listenToForm } from "../settings-form.js";
import { primeSpeech } from "../speech.js";
import { announce } from "../table/announcer.js";
import { byId, isMyTurn, room } from "../table/page.js";
import { showPreferences } from "./preferences.js";

const sheet = byId("own-settings");
const region = byId("announcer");
const regionsPlace = region.parentElement;
const turnWatcher = new MutationObserver(showTurn);
let opener;
let look;
let onSaved;

export async function show(button, afterSaving) {
  onSaved = afterSaving;
  const { theme, cardSize, fourColours } = document.documentElement.dataset;
  [opener, look] = [button, { theme, card_size: cardSize, four_colours: fourColours !== undefined }];
  const styles = sheet.querySelector("link");
  if (!styles.sheet) await new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  listenToForm();
  new MutationObserver(showMistakes).observe(byId("own-settings-form"), { childList: true });
  turnWatcher.observe(byId("turn-bar"), { childList: true, characterData: true, attributes: true, subtree: true });
  turnWatcher.observe(room, { attributes: true });
  showTurn();
  // Everything outside a modal is inert, and an inert live region says nothing.
  sheet.append(region);
  sheet.showModal();
  byId("own-settings-heading").focus();
}

function showMistakes() {
  listenToForm();
  byId("settings").querySelector("[aria-invalid=true]")?.focus();
}

function showTurn() {
  const isTroubled = "troubled" in room.dataset;
  write("turn-now", (isTroubled ? byId("line") : byId("status").querySelector("b")).textContent);
  const reserve = byId("clock").closest("[data-reserve]") ? ` ${byId("clock").dataset.label}` : "";
  write("clock-now", isTroubled ? "" : byId("clock").textContent + reserve);
  byId("turn-now").classList.toggle("mine", isMyTurn() && !isTroubled);
}

function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function takeEffect({ detail: { settings, text } }) {
  look = settings;
  showPreferences(settings);
  onSaved();
  sheet.close();
  announce(text);
}

function putAway() {
  turnWatcher.disconnect();
  regionsPlace.append(region);
  // A reset is how version.js learns that no work is unsaved.
  byId("settings").reset();
  sheet.replaceChildren();
  showLook(look);
  opener.focus({ preventScroll: true });
}

document.addEventListener("settings-saved", takeEffect);
sheet.addEventListener("close", putAway);
sheet.addEventListener("click", (event) => {
  if (event.target.closest("#close-settings")) sheet.close();
  // The answer to Save comes after the tap has ended, which is too late for iOS.
  else if (byId("settings").elements.speaker.value !== "reader") primeSpeech(event);
});
// The table's letters are off here. With Alt and Shift they still read out the clock or the trick.
sheet.addEventListener("keydown", (event) => event.altKey || event.stopPropagation());
