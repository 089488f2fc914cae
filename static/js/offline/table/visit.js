// Back, or a reload, must not seat someone at another person's game because the phone has changed hands since.
import { reader } from "./reader.js";

export function noteGameOnShow(game) {
  history.replaceState({ ...history.state, table: { owner: reader.key, game } }, "");
}

/** A visitor who has become a guest has a new key, and the same game. */
export function wasOpenedByAnother({ game }) {
  const before = history.state?.table;
  return Boolean(before) && before.owner !== reader.key && before.game !== game.id;
}
