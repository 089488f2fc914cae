// The games on this device that its present player has yet to finish.
import { playerHere } from "./person.js";
import { tableOf } from "./store.js";
import { addressOf } from "./wishes.js";

/** `kind` is "bots" or "lesson". If the store cannot be read, the table's own page says why. */
export async function unfinishedGame(kind) {
  const game = (await tableOf(playerHere().key, kind).catch(() => null))?.game;
  return game && !game.finished_at && !game.left_at ? game : null;
}

export async function offerToCarryOn(isPossible = true) {
  const links = [...document.querySelectorAll("[data-carries-on]")];
  const games = await Promise.all(links.map((link) => isPossible && unfinishedGame(link.dataset.carriesOn)));
  links.forEach((link, index) => Object.assign(link, { href: addressOf(link.dataset.carriesOn), hidden: !games[index] }));
  document.getElementById("carry-on").hidden = !games.some(Boolean);
}
