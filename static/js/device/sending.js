// Hands the server what was played and changed offline. Any tab may do so at any time,
// because the server takes a game once, and only from its owner.
import { Refusal, becomeGuest, post, whoIsThere } from "./asking.js";
import { belongingsOf, changeGame, handOver, noteUnclaimed } from "./belongings.js";
import { keep, kept } from "./notes.js";
import { changesBy, keepChanges, knownPlayer, playerHere } from "./person.js";
import { SAVED_VERSION } from "./store.js";

const REPLAYS_KEPT = 20;

/** What a person has yet to be told: `{added, refused, settings, unsaved}`. */
export const newsFor = (key) => kept(`news:${key}`) ?? {};

const unsentBy = (key) => (changesBy(key).isSent ? {} : changesBy(key));

async function waitingFor(key) {
  const { games } = await belongingsOf(key);
  return games.filter(({ refusal, version }) => !refusal && version <= SAVED_VERSION);
}

export const waitingCount = async () => (await waitingFor(playerHere().key)).length;

/** `{game id: its replay's address}` for the present player's latest games that the server has. */
export async function sendFinished() {
  const { key } = playerHere();
  const sent = {};
  await catchUp({ sent }).catch(() => {});
  return { ...kept(`replays:${key}`), ...sent[key] };
}

let latest = Promise.resolve();

/** Rejects if something still waits. With `mustAsk`, it asks who is there even with nothing to send. */
export const catchUp = (options = {}) => (latest = latest.catch(() => {}).then(() => sendAll(options)));

async function sendAll({ mustAsk = false, mayBecomeGuest = true, mayForget = false, sent = {} }) {
  const known = knownPlayer();
  const key = known?.key ?? "";
  const hasWork = (await waitingFor(key)).length > 0 || Boolean(unsentBy(key).settings);
  if (!(hasWork || mustAsk || (known && unsentBy(key).table))) return;

  let site = await whoIsThere();
  // A live game would have made them a guest too.
  if (!site.player && !known && hasWork && mayBecomeGuest) site = await becomeGuest();
  // Their sign-in has lapsed. Their games wait for them, under a key that names nobody.
  if (known && !site.player && mayForget && knownPlayer()?.key === key) keep("player", null);
  if (known) await noteAnswer(known, site);
  // Of those whom the device has not met, only a guest can be its visitor.
  const isTheirs = known ? site.player?.key === key : site.player?.isGuest;
  if (!isTheirs) return;
  await sendChanges(key, site);
  sent[key] = {};
  for (const game of await waitingFor(key)) await sendGame(game, site, sent[key]);
}

async function noteAnswer(known, { player, former }) {
  // Another tab has heard of someone since.
  if (knownPlayer()?.key !== known.key) return;
  if (player?.key !== known.key) return;
  keep("player", player);
  const keys = Object.keys(former);
  keep(`former:${player.key}`, keys.length ? keys : null);
  for (const key of keys) await handOver(key, player.key);
  const unclaimed = former[kept("visitor-became")];
  if (unclaimed) await noteUnclaimed(unclaimed).then(() => keep("visitor-became", null));
  keep("player-before", null);
}

async function sendChanges(key, site) {
  const changes = unsentBy(key);
  if (!(changes.settings || changes.table)) return;
  const { settings = {}, table = {} } = changes;
  const { player, unsaved } = await post("changes/", site, { settings, table }).catch((error) => {
    if (error instanceof Refusal && error.isFinal) return { player: site.player, unsaved: [error.message] };
    throw error;
  });
  if (knownPlayer()?.key === key) keep("player", player);
  const isAll = JSON.stringify(changesBy(key)) === JSON.stringify(changes);
  // A visitor's stay, as the device has nowhere else for them until a page names the guest.
  if (isAll) keepChanges(key, key ? null : { ...changes, isSent: true });
  if (changes.settings) keep(`news:${key}`, { ...newsFor(key), settings: true, unsaved });
}

async function sendGame(game, site, sent) {
  const { id, owner } = game;
  const isVisitors = game.by_a_visitor || !owner;
  // If this guest signs in to an account, the server leaves the game for this device to ask about.
  if (isVisitors) keep("visitor-became", site.player.key);
  let replay;
  try {
    ({ replay } = await post("games/", site, { game: { ...game, by_a_visitor: isVisitors } }));
  } catch (error) {
    if (!(error instanceof Refusal && error.isFinal)) throw error;
    keep(`news:${owner}`, { ...newsFor(owner), refused: true });
    return changeGame(id, { refusal: error.message });
  }
  if (replay) {
    sent[id] = replay;
    const replays = Object.entries({ ...kept(`replays:${owner}`), [id]: replay });
    keep(`replays:${owner}`, Object.fromEntries(replays.slice(-REPLAYS_KEPT)));
  }
  // Of two tabs that sent it, one counts it.
  if ((await changeGame(id, null)) && replay) {
    keep(`news:${owner}`, { ...newsFor(owner), added: (newsFor(owner).added ?? 0) + 1 });
  }
}
