// Copy, Share and Print, on the pages of clubs and events.
import { tell } from "../replies.js";
import { listenToSharing } from "../sharing.js";

listenToSharing(() => tell(document.getElementById("toast").dataset.copied));
document.getElementById("print")?.addEventListener("click", () => print());
