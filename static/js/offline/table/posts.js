// Answers, on the device, what the room's buttons and its settings would ask of the server.
import { goAndDeal } from "../../device/wishes.js";
import { byId, room } from "../../table/page.js";
import { handbook } from "./handbook.js";
import { prefer, reader } from "./reader.js";

let usualPace = handbook.usual_settings.bot_pace;

function settingsSheet() {
  const sheet = byId("settings-sheet").content.firstElementChild.cloneNode(true);
  const { settings } = reader;
  for (const field of sheet.querySelectorAll("input")) {
    const value = settings[field.name];
    if (field.type === "checkbox") field.defaultChecked = value;
    else if (field.type === "radio") field.defaultChecked = field.value === String(value);
    else field.defaultValue = value;
  }
  if (settings.voice) sheet.querySelector("[name=voice]").add(new Option(settings.voice, settings.voice, true));
  return new Response(sheet.outerHTML);
}

function saveSettings(posted) {
  const fields = [...byId("settings").querySelectorAll("[name]")].map(({ name }) => name);
  const valueOf = (name) => handbook.usual_settings[name].constructor(posted.get(name) ?? "");
  prefer(Object.fromEntries(fields.map((name) => [name, valueOf(name)])));
  const detail = { settings: reader.settings, text: handbook.words.saved };
  document.dispatchEvent(new CustomEvent("settings-saved", { detail }));
}

/** Slow bots is a switch with two positions, over a setting that has three. */
function saveSwitch(posted) {
  if (reader.settings.bot_pace !== "slow") usualPace = reader.settings.bot_pace;
  const chosen = Object.fromEntries(posted);
  prefer(chosen.bot_pace === "usual" ? { bot_pace: usualPace } : chosen);
}

export function answerPosts(act) {
  async function answer(address, { method, body }) {
    if (method === "GET") return settingsSheet();
    if (address === room.dataset.preferences) saveSwitch(body);
    else if (!handbook.buttons[address]) saveSettings(body);
    await act(handbook.buttons[address] ?? { do: "redraw" });
    return new Response(null, { status: 204 });
  }

  document.addEventListener("htmx:config:request", ({ detail }) => (detail.ctx.fetch = answer));
  byId("post").addEventListener("submit", async (event) => {
    event.preventDefault();
    const meant = handbook.buttons[event.submitter.getAttribute("formaction")];
    if (meant.kind) return goAndDeal(meant);
    await act(meant);
    location.assign(room.querySelector(".name-mark").href);
  });
}
