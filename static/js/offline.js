// The page that stands in for one that could not be fetched. It fetches that one as soon as it can.
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5000;
const PATIENCE_MS = 8000;

let timer;
let failures = 0;

async function tryAgain() {
  if (document.hidden) return;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch("/version", { signal: patience.signal }).catch(() => null);
  if (response?.ok) location.reload();
  else tryLater();
}

function tryLater() {
  clearTimeout(timer);
  timer = setTimeout(tryAgain, Math.min(FIRST_WAIT_MS * 2 ** failures++, LONGEST_WAIT_MS));
}

// At its own address it stands in for nothing, and would reload for ever.
if (location.pathname !== document.getElementById("trying").dataset.ownPath) {
  addEventListener("online", tryAgain);
  document.addEventListener("visibilitychange", tryAgain);
  tryLater();
}
