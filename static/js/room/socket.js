// The room's connection. htmx's socket extension is not used: it cannot send over plain HTTP,
// as on a club's Wi-Fi (it needs crypto.randomUUID), and it never gives up on a silent socket.

const NOT_A_MEMBER = 4403;
// The server sends something at least every five seconds.
const SILENCE_MS = 8000;
const LONGEST_RETRY_MS = 2000;

let socket;
let timer;
let failures = 0;

/** `firstQuery` goes with the first connection only. */
export function connect(path, firstQuery, { onMessage, onUp, onDown, onRemoved }) {
  const open = (query = "") => {
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}${query}`);
    let heard = false;
    socket.onmessage = ({ data }) => {
      expectTraffic();
      const message = JSON.parse(data);
      if (message.wait) return;
      if (!heard) onUp();
      heard = true;
      failures = 0;
      onMessage(message);
    };
    socket.onclose = ({ code }) => (code === NOT_A_MEMBER ? stop(onRemoved) : retry());
    expectTraffic();
  };
  const expectTraffic = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE_MS);
  };
  const stop = (then) => {
    clearTimeout(timer);
    socket.onmessage = socket.onclose = null;
    socket.close();
    then();
  };
  const retry = () => {
    stop(onDown);
    const wait = Math.min(200 * 2 ** failures++, LONGEST_RETRY_MS);
    timer = setTimeout(open, wait * (0.5 + Math.random() / 2));
  };
  window.addEventListener("offline", retry);
  open(firstQuery);
}

/** A click made offline is not kept, as it would be out of date. One made as the page opens is. */
export function send(message) {
  const sendNow = () => socket.send(JSON.stringify(message));
  if (socket.readyState === WebSocket.OPEN) sendNow();
  else if (socket.readyState === WebSocket.CONNECTING && !failures) socket.addEventListener("open", sendNow);
  else return false;
  return true;
}
