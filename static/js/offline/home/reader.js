// Gives a page that was made for nobody its reader's look, voice and words.
import { playerHere } from "../../device/person.js";
import { showLook } from "../../look.js";
import { changeVoice } from "../../table/announcer.js";

export function suitTheReader() {
  const { preferences } = playerHere();
  const { speaker = "reader", speech_speed: speed = 120, voice = "" } = preferences;
  showLook({ theme: "auto", card_size: "medium", ...preferences });
  changeVoice({ speaker, speed, voice });

  // A table links to How to play with its customs.
  const customs = new URLSearchParams(location.search);
  const words = { ...preferences, ...(customs.has("loser") && { loser_word: "loser" }) };
  for (const word of document.querySelectorAll("[data-setting]")) {
    if (words[word.dataset.setting] === word.dataset.if) word.textContent = word.dataset.then;
  }
  for (const way of document.querySelectorAll("#clockwise, #anticlockwise")) {
    way.hidden = (way.id === "anticlockwise") !== customs.has("anticlockwise");
  }
}
