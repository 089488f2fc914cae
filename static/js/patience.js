// A site that is full says when to ask again. It has done nothing, so even a post may be sent again.
const MOST_TRIES = 5;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isBusy = (response) => response?.status === 503 && response.headers.has("Retry-After");
/** Each page takes its own time, or a crowd would come back together. */
export const pauseAsAsked = ({ headers }) => pause(1000 * (Number(headers.get("Retry-After")) || 3) * (1 + Math.random()));

/** Says so on the page while it waits, unless it `isQuiet`. */
export async function fetchPatiently(address, options, isQuiet = false) {
  const note = document.getElementById("unsent");
  let said = null;
  try {
    for (let tries = 1; ; tries++) {
      const response = await fetch(address, options);
      if (!isBusy(response) || tries === MOST_TRIES) return response;
      if (!isQuiet && !said && response.headers.has("X-Meanwhile")) {
        note.setAttribute("role", "alert");
        note.textContent = said = decodeURIComponent(response.headers.get("X-Meanwhile"));
      }
      await pauseAsAsked(response);
    }
  } finally {
    if (said && note.textContent === said) note.textContent = "";
  }
}
