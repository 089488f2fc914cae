// Sends one message at a time, and again over a new socket until the server answers it.
// Each has an id, by which the server knows a copy. They outlive a reload, for a while.

const RECEIPT_MS = 1000;
// The server has said that it has the message, and is slow.
const SLOW_SERVER_MS = 8000;
const OVERDUE_MS = 3500;
const KEPT_MS = 5 * 60 * 1000;
const MOST_WAITING = 10;

/** `onOverdue` is given a message that has waited too long, and later nothing. */
export function openOutbox(link, storageKey, onOverdue) {
  const page = crypto.getRandomValues(new Uint32Array(2)).reduce((text, n) => text + n.toString(36), "");
  const stored = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  const waiting = stored.filter(({ at }) => Date.now() - at < KEPT_MS);
  let count = 0;
  let patienceMs = RECEIPT_MS;
  let isHeard = false;
  let receiptTimer;
  let overdueTimer;

  function expectReceipt(ms) {
    clearTimeout(receiptTimer);
    if (!waiting.length) return;
    receiptTimer = setTimeout(() => {
      patienceMs = Math.min(2 * patienceMs, SLOW_SERVER_MS);
      link.renew();
    }, ms);
  }

  function transmit() {
    const isSent = waiting.length > 0 && link.send({ ...waiting[0].message, id: waiting[0].id });
    // A new socket is given the table first, and reads only then.
    if (isSent && isHeard) expectReceipt(patienceMs);
  }

  function begin() {
    clearTimeout(receiptTimer);
    clearTimeout(overdueTimer);
    if (waiting.length) overdueTimer = setTimeout(() => onOverdue(waiting[0].message), OVERDUE_MS);
    transmit();
  }

  const store = () => sessionStorage.setItem(storageKey, JSON.stringify(waiting));
  begin();

  return {
    /** Returns false if too many are waiting. A second tap on the same thing adds nothing. */
    send(message) {
      if (waiting.some((other) => JSON.stringify(other.message) === JSON.stringify(message))) return true;
      if (waiting.length >= MOST_WAITING) return false;
      waiting.push({ message, id: `${page}-${++count}`, at: Date.now() });
      if (waiting.length === 1) begin();
      store();
      return true;
    },
    waitingCard: () => waiting.find(({ message }) => message.do === "play")?.message.card,
    /** Returns the message that has been answered, by a receipt or a refusal. */
    settle() {
      const answered = waiting.shift();
      onOverdue();
      begin();
      store();
      return answered?.message;
    },
    onConnecting() {
      isHeard = false;
      clearTimeout(receiptTimer);
    },
    onOpen(handshakeMs) {
      patienceMs = Math.min(Math.max(RECEIPT_MS, 1.5 * handshakeMs, patienceMs / 1.5), SLOW_SERVER_MS);
      transmit();
    },
    onUp() {
      isHeard = true;
      expectReceipt(patienceMs);
    },
    onWait: () => isHeard && expectReceipt(SLOW_SERVER_MS),
  };
}
