// What is certain about the trick, for the player whose turn it is.
import { ofSuit, rankOf, suitOf } from "../engine/cards.js";
import { STALEMATE_PICKUPS } from "../engine/rules.js";
import { knowledgeFrom } from "./knowledge.js";

export const alike = (card, cards) => ofSuit(cards, suitOf(card));
export const above = (card, cards) => alike(card, cards).filter((each) => rankOf(each) > rankOf(card));
export const below = (card, cards) => alike(card, cards).filter((each) => rankOf(each) < rankOf(card));
export const without = (cards, card) => cards.filter((each) => each !== card);

function pickupsInARow(history) {
  let pickups = 0;
  for (const { kind } of history) {
    if (["won_trick", "got_away", "dropped"].includes(kind)) pickups = 0;
    else if (kind === "picked_up") pickups++;
  }
  return pickups;
}

export function situationOf(view, history) {
  const { winning: top, yet_to_play: waiting, others_in: others } = view;
  const { seats, out } = knowledgeFrom(view, history);
  const pickupsLeft = STALEMATE_PICKUPS - pickupsInARow(history);
  const hasPickups = !view.first_trick && pickupsLeft > 0;
  const isDuel = others.length === 1 && seats.get(others[0]).isWhole && !view.first_trick;
  const possible = [...new Set([...seats.values()].flatMap((holding) => holding.possible))];
  const isHighest = (card) => !top || above(top.card, [card]).length > 0;
  const isExposed = (card) => isHighest(card) && waiting.length > 0 && hasPickups;
  const holds = (seat, card) => alike(card, seats.get(seat).known).length > 0;
  const lacks = (seat, card) => seats.get(seat).lacks.includes(suitOf(card));
  /** The first seat still to play that `stops` is true of, if `counts` is true of it too. */
  const firstTo = (card, stops, counts) => (isExposed(card) ? waiting.filter(stops).slice(0, 1).find(counts) : undefined);

  return {
    view,
    top,
    waiting,
    seats,
    possible,
    pickupsLeft,
    hasPickups,
    isDuel,
    rival: others[0],
    rivalsHand: isDuel ? seats.get(others[0]).known : [],
    isHighest,
    isExposed,
    isTochoo: (card) => Boolean(top) && !view.first_trick && suitOf(card) !== suitOf(view.trick[0].card),
    allFollow: (card) => waiting.every((seat) => holds(seat, card)),
    lacking: (card, among) => among.find((seat) => lacks(seat, card)),
    sureTochoo: (card) => firstTo(card, (seat) => lacks(seat, card) || above(card, seats.get(seat).possible).length, (seat) => lacks(seat, card)),
    sureBeater: (card) => firstTo(card, (seat) => !holds(seat, card) || !below(card, seats.get(seat).possible).length, (seat) => holds(seat, card)),
    /** Empty too if some of the suit may be thrown away instead. */
    out: (card) => (alike(card, out).length === alike(card, possible).length ? alike(card, out) : []),
  };
}
