// The room's socket: what it tells the server as it opens, and what becomes of each message sent.
import { openLink } from "../link.js";
import { reloadIfOutdated } from "../version.js";
import { markSent } from "./hand.js";
import { setDown, setOverdue } from "./line.js";
import { showReply } from "./notices.js";
import { openOutbox } from "./outbox.js";
import { byId, room, strings } from "../table/page.js";
import { queueUpdate, shown } from "./updates.js";

const positionOf = ({ game = "", seq = 0 }) => `${game}.${seq}`;

/** Returns the function that sends. `onMessage` is given all that the server says. */
export function connect(first, onMessage) {
  let received = positionOf(first);
  // Where the reader last saw the table, from when they look away until they are told the rest.
  let seen = null;
  let isRecapAsked = false;
  // It stays lifted after its receipt, until the table shows the move.
  let played = null;
  let isLeaving = false;
  let outbox = null;

  const showPending = () => markSent(outbox.waitingCard() ?? played?.card);

  function address(failures) {
    outbox?.onConnecting();
    isRecapAsked = seen !== null && !document.hidden;
    // The proxy sends a room's sockets to one process, unless it is asked for any.
    const where = failures > 1 ? "&anywhere" : "";
    return `${room.dataset.socket}?as=${byId("line").dataset.member}&shown=${received}&seen=${isRecapAsked ? seen : ""}${where}`;
  }

  function afterDrawing() {
    if (played && positionOf(played) !== positionOf(shown)) played = null;
    showPending();
  }

  function receive(message) {
    if (message.version) {
      received = positionOf(message);
      if (isRecapAsked && !document.hidden) seen = null;
      isRecapAsked = false;
      queueUpdate(message).then(afterDrawing);
    }
    if (message.got || message.refused) {
      const answered = outbox.settle();
      if (message.got && answered?.do === "play") played = answered;
      afterDrawing();
    }
    onMessage(message);
  }

  document.addEventListener("visibilitychange", () => document.hidden && (seen ??= positionOf(shown)));
  byId("post").addEventListener("submit", () => (isLeaving = true));
  document.addEventListener("unsent", () => (isLeaving = false));

  const link = openLink({
    address,
    onMessage: receive,
    onOpen: (handshakeMs) => outbox.onOpen(handshakeMs),
    onWait: () => outbox.onWait(),
    onUp() {
      outbox.onUp();
      if (setDown(false)) reloadIfOutdated();
    },
    onDown(why) {
      outbox.onConnecting();
      seen ??= received;
      if (!isLeaving) setDown(true);
      if (why) showReply(why);
    },
    // The page that comes back says why.
    onTurnedAway: () => isLeaving || location.reload(),
  });
  outbox = openOutbox(link, `outbox:${byId("line").dataset.member}`, setOverdue);
  showPending();

  return (message) => {
    if (!outbox.send(message)) showReply(strings.notSent);
    showPending();
  };
}
