// A room on a TV. It only listens.
import { openLink } from "../link.js";
import { keepAwake } from "../room/awake.js";
import { fitFelt } from "../table/fitting.js";
import { byId, room } from "../table/page.js";
import { reloadIfOutdated } from "../version.js";
import { listenToSwitches } from "./switches.js";
import { queueUpdate } from "./updates.js";

const line = byId("line");
const query = new URLSearchParams({ ticket: room.dataset.ticket, page: Math.random().toString(36).slice(2) });

function setDown(isDown) {
  if (isDown === room.hasAttribute("data-offline")) return;
  room.toggleAttribute("data-offline", isDown);
  line.textContent = isDown ? line.dataset.lost : "";
  if (!isDown) reloadIfOutdated();
}

fitFelt();
keepAwake({ betweenGames: true });
listenToSwitches();
queueUpdate(JSON.parse(byId("first-update").textContent));
openLink({
  address: () => `/ws/tv/?${query}`,
  onMessage: (message) => message.version && queueUpdate(message),
  onUp() {
    room.toggleAttribute("data-live", true);
    setDown(false);
  },
  onDown: () => setDown(true),
  // The page that comes back says why.
  onTurnedAway: () => location.replace(`${location.pathname}?stopped`),
});
