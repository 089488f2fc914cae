// What a move does to a saved table, as games/live/play.py does to a room. Nothing here stores or draws.
import { chooseMove, DEFAULT_LEVEL, POLICIES } from "../../bots/choosing.js";
import { knowledgeOf } from "../../bots/knowledge.js";
import { deal, randomBelow, randomDraw, shuffledDrop } from "../../engine/chance.js";
import { refusalOf } from "../../engine/legality.js";
import { newRecord, replay, withMove } from "../../engine/record.js";
import { clockwiseFrom, isIn, stillIn } from "../../engine/state.js";
import { apply } from "../../engine/transitions.js";
import { handbook } from "./handbook.js";

export const SEAT = 0;
const SEARCHES = ["strong", "expert"];

/** `key` names its sentence. */
export class Refusal extends Error {
  constructor(key) {
    super(key);
    this.key = key;
  }
}

const replays = new WeakMap();

/** `{states, events, state, history}`, worked out once for each record. */
export function courseOf({ game: { record } }) {
  if (!replays.has(record)) replays.set(record, replay(record));
  return replays.get(record);
}

export const isLevel = (level) => [...Object.keys(POLICIES), ...SEARCHES].includes(level);
export const lessonOf = ({ game }) => handbook.lessons.find(({ slug }) => slug === game.lesson);
export const knowledgeAt = (table, seat) => knowledgeOf(table.game.record, seat, { showCounts: true });
export const isStillIn = (table) => !table.game.finished_at && isIn(courseOf(table).state, SEAT);

function newGame(record, particulars) {
  const id = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const customs = { is_anticlockwise: false, loser_word: "bhaabi" };
  const times = { started_at: new Date().toISOString(), finished_at: null, left_at: null };
  return { id, record, dealer: null, seat: SEAT, lesson: "", ...customs, ...times, ...particulars };
}

/** With the tally so far. The deal passes to the next seat. */
export function dealtAgain(table) {
  const { choices, game } = table;
  const dealer = game ? (game.dealer + 1) % choices.players : randomBelow(choices.players);
  const level = SEARCHES.includes(choices.level) ? SEARCHES[0] : choices.level;
  const customs = { is_anticlockwise: choices.is_anticlockwise, loser_word: choices.loser_word };
  const record = newRecord(deal(choices, choices.players, dealer));
  return { ...table, queued_take: null, game: newGame(record, { dealer, level, ...customs }) };
}

/** `place` is the table's `owner`, `kind` and `revision`. */
export function newTable(place, { choices, slug }) {
  if (place.kind === "bots") {
    const chosen = { ...handbook.first_table, ...choices };
    return dealtAgain({ ...place, choices: chosen, tally: { games: 0, losses: Array(chosen.players).fill(0) } });
  }
  const { record } = handbook.lessons.find((lesson) => lesson.slug === slug);
  const game = newGame(record, { lesson: slug, level: handbook.lesson_bot });
  return { ...place, choices: null, tally: null, queued_take: null, game };
}

/** A legal move, and all that follows from it at once. `tell` is given the key of any notice. */
export function moved(table, move, tell = () => {}) {
  const course = courseOf(table);
  const { state, events } = apply(course.state, move);
  const record = withMove(table.game.record, move);
  const history = [...course.history, ...events];
  replays.set(record, { states: [...course.states, state], events: [...course.events, events], state, history });
  const next = { ...table, game: { ...table.game, record } };
  if (state.outcome) return ended(next, state);
  const hasTrickEnded = course.state.trick.length && !state.trick.length;
  return hasTrickEnded && next.queued_take !== null ? withQueuedTake(next, state, tell) : next;
}

function withQueuedTake(table, state, tell) {
  const [take, next] = [{ seat: SEAT, do: "take" }, { ...table, queued_take: null }];
  // If the hand that they chose has gone, they did not ask for the next one.
  if (!refusalOf(state, take) && isIn(state, table.queued_take)) return moved(next, take);
  if (isIn(state, SEAT)) tell("take.lapsed");
  return next;
}

function ended(table, { outcome, dropped }) {
  const hasLost = (seat) => seat === outcome.bhaabi || dropped.includes(seat);
  const tally = table.tally && { games: table.tally.games + 1, losses: table.tally.losses.map((n, seat) => n + hasLost(seat)) };
  return { ...table, tally, queued_take: null, game: { ...table.game, finished_at: new Date().toISOString() } };
}

/** The player's own move, made on the table as it stood after move number `seq` of `game`. */
export function played(table, { do: action, card, game, seq }, tell) {
  const { state } = courseOf(table);
  const move = { seat: SEAT, do: action, ...(card && { card }) };
  if (game !== table.game.id || isStale(table, seq, action)) throw new Refusal("reply.moved_on");
  const refusal = refusalOf(state, move);
  if (!refusal) return moved(table, move, tell);
  const mayWait = action === "take" && state.rules.take_cards === "free" && stillIn(state).length > 2;
  if (!mayWait || !handbook.only_too_early.includes(refusal)) throw new Refusal(`refusal.${refusal}`);
  if (table.queued_take !== null) return table;
  tell("take.queued");
  return { ...table, queued_take: clockwiseFrom(state, SEAT)[0] };
}

export function takeCancelled(table, tell) {
  if (table.queued_take === null) throw new Refusal("reply.not_queued");
  tell("take.cancelled");
  return { ...table, queued_take: null };
}

function isStale(table, seq, action) {
  const { states, state } = courseOf(table);
  const harmless = handbook.harmless_before[action] ?? [];
  if (!states[seq] || table.game.record.moves.slice(seq).some((move) => !harmless.includes(move.do))) return true;
  // A take is of one particular hand, and a trick that has just ended may have changed whose.
  return action === "take" && clockwiseFrom(states[seq], SEAT)[0] !== clockwiseFrom(state, SEAT)[0];
}

/** The seat that the device must move for next: one that draws, or a bot. Otherwise null. */
export function devicesSeat(table) {
  const { state } = courseOf(table);
  if (state.outcome) return null;
  const [asked] = state.offer_from === null ? [SEAT] : clockwiseFrom(state, state.offer_from);
  if (asked !== SEAT) return asked;
  return state.turn !== SEAT || state.phase === "draw" ? state.turn : null;
}

/** With no pauses and no search. A player who is still in has left, and drops when their turn comes. */
export function playedOut(table) {
  const { level } = table.game;
  let now = { ...table, queued_take: null };
  if (isStillIn(now)) now.game = { ...now.game, left_at: new Date().toISOString() };
  while (!now.game.finished_at) {
    const [{ state }, seat] = [courseOf(now), devicesSeat(now)];
    if (state.phase === "draw") now = moved(now, randomDraw(state));
    else if (seat !== null) now = moved(now, chooseMove(SEARCHES.includes(level) ? DEFAULT_LEVEL : level, knowledgeAt(now, seat)));
    else now = moved(now, state.phase === "answer" ? { seat: SEAT, do: "refuse" } : shuffledDrop(state));
  }
  return now;
}
