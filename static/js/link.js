// A socket that mends itself. htmx's socket extension is not used: it cannot send over plain HTTP,
// as on a club's Wi-Fi (it needs crypto.randomUUID), and it never gives up on a silent socket.

const NOT_WELCOME = 4403;
// The server sends something at least every five seconds.
const SILENCE_MS = 8000;
const SHORTEST_HANDSHAKE_MS = 2000;
// A dead line is soon tried again, and now and then a very slow one is given its time.
const PATIENCE = [1, 1, 2, 1, 1, 4];
const LONGEST_RETRY_MS = 2000;
const LONGEST_BACK_OFF_MS = 9000;

const allowing = (usualMs) => Math.max(SHORTEST_HANDSHAKE_MS, 2 * usualMs);

/**
 * `address` gives each new socket's path and query, from the failures in a row. `onOpen` is called once one can send,
 * `onUp` once it has spoken, and `onDown` when it has failed, with any reason that the site gave.
 * After `onTurnedAway` none is opened.
 */
export function openLink({ address, onMessage, onOpen, onUp, onDown, onWait, onTurnedAway }) {
  let socket;
  let timer;
  let failures = 0;
  const [page] = performance.getEntriesByType("navigation");
  let handshakeMs = allowing(2 * (page?.responseStart - page?.requestStart) || 0);
  let isClosed = false;

  function after(ms, then) {
    clearTimeout(timer);
    timer = setTimeout(then, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function renew() {
    if (isClosed) return;
    hangUp();
    const startedAt = performance.now();
    let hasSpoken = false;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + address(failures));
    socket.onopen = () => {
      const tookMs = performance.now() - startedAt;
      handshakeMs = allowing(tookMs);
      after(SILENCE_MS, fail);
      onOpen?.(tookMs);
    };
    socket.onmessage = ({ data }) => {
      after(SILENCE_MS, fail);
      const message = JSON.parse(data);
      if (message.retry_after) return fail(1000 * message.retry_after, message.why);
      if (message.wait) return onWait?.();
      if (!hasSpoken) onUp?.();
      hasSpoken = true;
      failures = 0;
      onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== NOT_WELCOME) return fail();
      close();
      onTurnedAway?.();
    };
    after(Math.min(handshakeMs * PATIENCE[failures % PATIENCE.length], SILENCE_MS), fail);
  }

  function fail(leastMs = 0, why = "") {
    hangUp();
    const wait = Math.min(200 * 2 ** failures++, LONGEST_RETRY_MS);
    // A crowd that kept asking at the same pace would keep the site full.
    const askedMs = Math.max(leastMs, Math.min(leastMs * failures, LONGEST_BACK_OFF_MS));
    after(wait * (0.5 + Math.random() / 2) + askedMs * (1 + Math.random()), renew);
    onDown?.(why);
  }

  function close() {
    isClosed = true;
    hangUp();
  }

  // A socket that has slept, or whose network has changed, still says that it is open.
  window.addEventListener("online", renew);
  window.addEventListener("offline", () => isClosed || fail());
  window.addEventListener("pageshow", ({ persisted }) => persisted && renew());
  document.addEventListener("visibilitychange", () => document.hidden || renew());
  renew();

  return {
    renew,
    close,
    /** Whether it was handed to a socket, which does not mean that it will arrive. */
    send(message) {
      const isOpen = socket?.readyState === WebSocket.OPEN;
      if (isOpen) socket.send(JSON.stringify(message));
      return isOpen;
    },
  };
}
