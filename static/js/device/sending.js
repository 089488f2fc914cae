// Hands finished games to the server.
import { playerHere } from "./person.js";
import { answerTo, inStores } from "./store.js";

async function waitingFor(owner) {
  const rows = await inStores("readonly", (tables, finished) => answerTo(finished.getAll())).catch(() => []);
  return rows.filter((row) => row.owner === owner);
}

export const waitingCount = async () => (await waitingFor(playerHere().key)).length;

/** `{game id: its replay's address}` for the present player's games that the server now has. */
export async function sendFinished() {
  const sent = {};
  try {
    for (const row of await waitingFor(playerHere().key)) {
      const { token } = await (await fetch("/offline/player/")).json();
      const post = { method: "POST", headers: { "X-CSRFToken": token }, body: JSON.stringify(row) };
      const { replay } = await (await fetch("/offline/games/", post)).json();
      if (!replay) continue;
      sent[row.id] = replay;
      await inStores("readwrite", (tables, finished) => finished.delete(row.id));
    }
  } catch {
    // They wait for the next page.
  }
  return sent;
}
