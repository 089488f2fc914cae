// What room/updates.js is given to draw, in the form of games/live/updates.py.
import { hintFor } from "../../coach/hints.js";
import { panelOf } from "../../coach/panel.js";
import { viewFor } from "../../engine/view.js";
import { latestOf } from "../../tableview/latest.js";
import { narrate, summary, untilOut } from "../../tableview/narration.js";
import { fragmentsOf } from "./fragments.js";
import { courseOf, lessonOf, SEAT } from "./games.js";
import { handbook } from "./handbook.js";
import { drawn } from "./markup.js";
import { sentences } from "./sentences.js";

const spoken = (lines) => lines.map(({ says, detail }) => [sentences(says), detail]);

/** `reader` is `{name, settings}`. From here on, only their seat's view is known. */
function sightOf(table, { name, settings }) {
  const { game } = table;
  const view = viewFor(courseOf(table).state, SEAT, { showCounts: true });
  const names = [name || handbook.words.guest, ...handbook.bot_names].slice(0, view.players);
  return {
    view,
    sitters: names.map((each, seat) => ({ name: each, is_bot: seat !== SEAT })),
    dealer: game.dealer,
    manner: {
      is_anticlockwise: game.is_anticlockwise,
      loser_word: game.loser_word === "loser" ? game.loser_word : settings.loser_word,
      tochoo_word: settings.tochoo_word,
      hand_sort: settings.hand_sort,
    },
    drops: game.record.moves.some((move) => move.do === "drop") ? { [SEAT]: "left" } : {},
  };
}

function silentUpdate(table, sight, replayUrl) {
  return { game: table.game.id, seq: table.game.record.moves.length, html: fragmentsOf(table, sight, replayUrl) };
}

/** The table, with `steps` narrated. */
export function updateOf(table, reader, { steps = [], isDealt = false, replayUrl } = {}) {
  const sight = sightOf(table, reader);
  const { lines, cues } = lessonOf(table) && !sight.view.is_playing ? untilOut(sight, steps) : narrate(sight, steps, isDealt);
  const latest = latestOf(sight, steps);
  const { deal, after, factor } = handbook.seconds;
  const pause = Math.max(isDealt ? deal : 0, ...steps.flat().map(({ kind }) => after[kind] ?? 0));
  return {
    ...silentUpdate(table, sight, replayUrl),
    ...(latest && { latest: [sentences(latest.says), latest.stays] }),
    say: spoken(lines),
    cues,
    hold: Math.round(pause * factor * 1000),
  };
}

/** The table with a short summary, for someone who has just arrived or come back. */
export function summaryOf(table, reader, { replayUrl } = {}) {
  const sight = sightOf(table, reader);
  return { ...silentUpdate(table, sight, replayUrl), say: spoken([summary(sight)]) };
}

export const hintInWords = (table, reader, card) => sentences(hintFor(sightOf(table, reader), courseOf(table).history, card));

export const whatIsKnown = (table, reader) => drawn("table/knowledge", panelOf(sightOf(table, reader), courseOf(table).history));
