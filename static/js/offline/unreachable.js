// The page that stands in for one that could not be fetched. It fetches that one as soon as it can.
import { watchKit } from "../device/kit.js";
import { keepTrying } from "./probing.js";

watchKit((isKept) => (document.getElementById("play-offline").hidden = !isKept));

// At its own address it stands in for nothing, and would reload for ever.
if (location.pathname !== document.getElementById("trying").dataset.ownPath) {
  keepTrying("/version", (hasAnswered) => hasAnswered && location.reload());
}
