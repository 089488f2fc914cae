// Brings the device and the server into step with no tap, and tries again until they are.
import { Refusal } from "./asking.js";
import { belongingsOf, forgetSignedOut, handOver } from "./belongings.js";
import { isFromKit, keep, kept } from "./notes.js";
import { knownPlayer, playerHere } from "./person.js";
import { catchUp, newsFor } from "./sending.js";

const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 300000;
const HISTORY = "/games/";
// What waits for an answer stands on these pages, so as not to follow the reader around.
const ASKS_ON = ["/", HISTORY];
// Becoming a guest changes the session, which would spoil a sign-in that is under way.
const mayBecomeGuest = !/^\/accounts?\//.test(location.pathname);
// On a cached page a game stays its player's, even if their sign-in lapses meanwhile.
// The cached home page also stands in at other addresses.
const isOffline = isFromKit();
// News waits for a page that has room for it.
const hasRoom = !document.body.classList.contains("at-table") && !isOffline;

const addedBeforeDrawing = newsFor(playerHere().key).added ?? 0;

let timer;
let hasTold = false;
let failures = 0;

/** `shown` is whom this page was drawn for, or null. */
export async function keepInStep(shown, mustAsk) {
  await forgetSignedOut(shown).catch(() => {});
  if (shown?.isGuest && kept("player-before") === "") {
    await handOver("", shown.key).catch(() => {});
    keep("player-before", null);
  }
  const isUnsure = !(shown || isOffline) || kept("player-before") !== null;
  await attempt(mustAsk || (isUnsure && knownPlayer() !== null));
}

async function attempt(mustAsk) {
  clearTimeout(timer);
  const wasKnown = Boolean(knownPlayer());
  let isTurnedAway = false;
  try {
    await catchUp({ mustAsk, mayBecomeGuest, mayForget: !isOffline });
    // With a lapsed sign-in out of the way, a visitor's games can go.
    if (wasKnown && !knownPlayer()) await catchUp({ mayBecomeGuest });
    failures = 0;
  } catch (error) {
    isTurnedAway = error instanceof Refusal;
    const wait = isTurnedAway ? LONGEST_WAIT_MS : Math.min(FIRST_WAIT_MS * 2 ** failures++, LONGEST_WAIT_MS);
    timer = setTimeout(() => attempt(mustAsk), wait);
    if (!isTurnedAway) return;
  }
  if (hasRoom) await tellNews(isTurnedAway).catch(() => {});
}

async function tellNews(isTurnedAway) {
  const { key } = playerHere();
  // Someone else has signed in or out since this page was drawn.
  if (key !== (JSON.parse(document.documentElement.dataset.player ?? "{}").key ?? "")) return;
  const refused = (await belongingsOf(key)).games.filter(({ refusal }) => refusal);
  const visitors = key || isTurnedAway ? (await belongingsOf("")).games : [];
  const unclaimed = visitors.filter((game) => (key ? game.not_of !== key : !game.refusal));
  const news = newsFor(key);
  const isAsked = ASKS_ON.includes(location.pathname.replace(/^\/\w\w\/$/, "/")) && refused.length + unclaimed.length > 0;
  if (!(news.added || news.refused || news.settings || isAsked)) return;
  const lacksGames = location.pathname === HISTORY && news.added > (hasTold ? 0 : addedBeforeDrawing);
  const { tell } = await import("./telling.js");
  await tell({ key, news, refused, unclaimed, lacksGames }, () => attempt(false));
  hasTold = true;
}
