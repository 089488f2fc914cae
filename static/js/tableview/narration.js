// What is said of a game. A step is the events of one move, and a line is `{says, detail}`.
import { happening } from "./happenings.js";
import { promptOf, whoseTurn } from "./prompt.js";
import { verdict } from "./result.js";
import { message, named } from "./sight.js";

const [YOUR_TURN, ESSENTIAL, KEY_MOMENTS, EVERYTHING, NEVER_SPOKEN] = [0, 1, 2, 3, 4];
const ROUTINE = ["led", "played", "won_trick"];
const CONCERNS_BOTH = ["offered", "declined", "offer_lapsed", "lost"];
const EXITS = ["got_away", "dropped", "lost"];
const CUES = { led: "card", played: "card", tochoo: "tochoo", got_away: "away", lost: "end" };

const line = (says, detail = ESSENTIAL) => ({ says, detail });
const handSize = ({ hand }) => (hand.length ? [message("hand.size", { count: hand.length })] : []);
const cuesOf = (steps) => [...new Set(steps.flat().flatMap(({ kind }) => CUES[kind] ?? []))];

function linesOf(sight, steps) {
  return steps.flat().map((event) => {
    const concernsMe = [event.seat, event.other].includes(sight.view.seat) || CONCERNS_BOTH.includes(event.kind);
    const detail = concernsMe ? ESSENTIAL : KEY_MOMENTS;
    return line([happening(sight, event)], ROUTINE.includes(event.kind) ? EVERYTHING : detail);
  });
}

/** One line for each event, in order, and then what is to happen next. `cues` name the sounds. */
export function narrate(sight, steps, isDealt) {
  const hasTurnPassed = isDealt || steps.some(([{ kind }]) => kind !== "offered" && kind !== "declined");
  const opening = isDealt ? [line([message("dealt"), ...handSize(sight.view)])] : [];
  return {
    lines: [...opening, ...linesOf(sight, steps), ...(hasTurnPassed ? whatNext(sight) : [])],
    cues: [...(isDealt ? ["deal"] : []), ...cuesOf(steps)],
  };
}

/** It falls silent once the reader is out, so that a coach has the last word. */
export function untilOut(sight, steps) {
  const isExit = ({ kind, seat }) => EXITS.includes(kind) && seat === sight.view.seat;
  const heard = steps.slice(0, steps.findIndex((step) => step.some(isExit)) + 1);
  const listed = linesOf(sight, steps.slice(heard.length)).map(({ says }) => line(says, NEVER_SPOKEN));
  return { lines: [...linesOf(sight, heard), ...listed], cues: cuesOf(heard) };
}

/** Where things stand, for someone who has just arrived or come back. */
export function summary(sight) {
  const { view } = sight;
  const says = handSize(view);
  const plays = view.trick.map(({ seat, card }) => message("trick.play", { name: named(sight, seat), card }));
  if (plays.length) says.push(message("trick.on_table", { plays }));
  if (view.offer_from !== null) says.push(happening(sight, { kind: "offered", seat: view.offer_from }));
  return line([...says, whoseTurn(sight), ...verdict(sight)]);
}

function whatNext(sight) {
  const { view } = sight;
  if (view.outcome) {
    const names = view.outcome.order.map((seat) => named(sight, seat));
    return [line([...verdict(sight), message("result.order", { names })])];
  }
  if (view.phase === "draw") return [];
  if (promptOf(sight).is_mine) return [line([whoseTurn(sight)], YOUR_TURN)];
  // A bot follows within a second, so its card would be heard before its turn was.
  return view.trick.length ? [] : [line([whoseTurn(sight)], EVERYTHING)];
}
