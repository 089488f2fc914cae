// Finds the table that this page is for, or deals the one that was asked for.
import { playerHere } from "../../device/person.js";
import { takeWish } from "../../device/wishes.js";
import { courseOf, isLevel, isStillIn, lessonOf, newTable, playedOut } from "./games.js";
import { OvertakenError } from "./keeping.js";

/** All that playing it to its end, and dealing the next, would rely on. */
function isReadable(table) {
  try {
    const { kind, choices, tally, game } = table;
    const { length: seats } = courseOf(table).state.hands;
    if (!game.id || !isLevel(game.level)) return false;
    if (kind === "lesson") return Boolean(lessonOf(table));
    return choices.players === seats && tally.losses.length === seats && isLevel(choices.level);
  } catch {
    return false;
  }
}

/** Gives "dealt", "resumed", "unfinished" (it stood in the way of a new one), "damaged" or "none". */
export async function openTable(kept) {
  const wish = takeWish();
  await kept.read();
  const earlier = kept.table && isReadable(kept.table) ? kept.table : null;
  if (wish?.kind !== kept.place().kind || kept.trouble === "newer") {
    if (earlier) return "resumed";
    return kept.table ? "damaged" : "none";
  }
  try {
    if (earlier && !earlier.game.finished_at) {
      // A lesson is always dealt the same, so nothing is lost with one.
      if (wish.kind === "bots" && isStillIn(earlier) && wish.givenUp !== earlier.game.id) return "unfinished";
      await kept.save(playedOut(earlier));
    }
    await kept.save(newTable(kept.place(), { choices: playerHere().table, ...wish }));
    return "dealt";
  } catch (error) {
    if (error instanceof OvertakenError) return "resumed";
    throw error;
  }
}
