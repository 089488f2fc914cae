// The data for templates/table/knowledge.html, as games/display/knowledge.py makes it.
import { ofSuit, PACK } from "../engine/cards.js";
import { bySuit } from "../tableview/hand.js";
import { message, named } from "../tableview/sight.js";
import { knowledgeFrom } from "./knowledge.js";

const SUITS_AS_SHOWN = bySuit(PACK).map(([[, suit]]) => suit);

export function panelOf(sight, history) {
  const { hand, trick } = sight.view;
  const { gone, isBlurred, out, seats } = knowledgeFrom(sight.view, history);
  const own = [...hand, ...trick.map(({ card }) => card)];
  const markOf = (card) => (own.includes(card) && "own") || (gone.includes(card) ? "gone" : "");
  return {
    pack: SUITS_AS_SHOWN.map((suit) => ({ suit, cards: ofSuit(PACK, suit).map((card) => [card, markOf(card)]) })),
    gone,
    is_blurred: isBlurred,
    out,
    seats: [...seats].map(([seat, { known, possible, lacks, isWhole }]) => ({
      who: named(sight, seat),
      lacks: SUITS_AS_SHOWN.filter((suit) => lacks.includes(suit) && possible.length).map((suit) => ({ suit, words: message("known.lacks", { suit }) })),
      known,
      by_suit: SUITS_AS_SHOWN.map((suit) => ({ suit, cards: ofSuit(known, suit) })).filter(({ cards }) => cards.length),
      is_whole: isWhole,
    })),
  };
}
