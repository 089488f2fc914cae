// Puts a person's settings where the table's scripts read them.
import { changeVoice } from "../table/announcer.js";
import { room } from "../table/page.js";

const SWITCHES = {
  confirm: "confirm_play",
  "letter-keys": "letter_keys",
  "playable-first": "playable_first",
  vibrate: "vibrate",
};

export function showPreferences(settings) {
  const { speaker, speech_speed: speed, voice, detail, volume } = settings;
  changeVoice({ speaker, speed, voice, detail, volume });
  Object.assign(room.dataset, { layout: settings.hand_layout, sort: settings.hand_sort, pace: settings.bot_pace });
  for (const [name, field] of Object.entries(SWITCHES)) room.toggleAttribute(`data-${name}`, settings[field]);
  room.toggleAttribute("data-reads-aloud", speaker !== "reader");
  for (const part of room.querySelectorAll("[data-letters]")) part.hidden = part.dataset.letters !== String(settings.letter_keys);
  for (const button of room.querySelectorAll("[data-key]")) {
    button.ariaKeyShortcuts = settings.letter_keys ? button.dataset.key.toUpperCase() : null;
  }
}
