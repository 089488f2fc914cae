// Whoever is at this table. Their settings are put on the page before the room's scripts read them.
import { changePreferences, playerHere } from "../../device/person.js";
import { showPreferences } from "../../room/preferences.js";
import { showLook } from "../../look.js";
import { handbook } from "./handbook.js";

const { key, name, preferences } = playerHere();
export const reader = { key, name, settings: { ...handbook.usual_settings, ...preferences } };

export const isSomeoneElsesNow = () => playerHere().key !== key;

export function prefer(chosen) {
  const changes = Object.entries(chosen).filter(([field, value]) => reader.settings[field] !== value);
  Object.assign(reader.settings, chosen);
  changePreferences(Object.fromEntries(changes));
}

showLook(reader.settings);
showPreferences(reader.settings);
