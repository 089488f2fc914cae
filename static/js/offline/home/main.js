// The home page and How to play, as they are kept on the device. They name nobody until this runs.
import "../../device/arriving.js";
import { reloadOnce } from "../../device/notes.js";
import { knownPlayer, playerHere } from "../../device/person.js";
import { offerToCarryOn } from "../../device/unfinished.js";
import { chosen, offerChoices } from "./choices.js";
import { deal } from "./dealing.js";
import { suitTheReader } from "./reader.js";
import { followTheSite } from "./site-state.js";

const play = document.getElementById("play");

function onSubmit(form, wishOf) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    deal(wishOf(event));
  });
}

suitTheReader();
onSubmit(document.getElementById("lessons"), ({ submitter }) => ({ kind: "lesson", slug: submitter.value }));
if (play) {
  followTheSite();
  offerChoices(play);
  onSubmit(play, () => ({ kind: "bots", choices: chosen(play) }));
  offerToCarryOn();
}

// A game may have been played since, in another tab or before Back, and the phone may have changed hands.
const { key } = playerHere();
function catchUp() {
  // A visitor whose games have been sent has become a guest, and is the same person.
  if (playerHere().key !== key && (key || !knownPlayer().isGuest)) reloadOnce();
  else if (play) offerToCarryOn();
}
for (const type of ["pageshow", "storage"]) addEventListener(type, catchUp);
document.addEventListener("visibilitychange", catchUp);
