// The default opponent of games/bots/steady.py. It weighs the good of shedding a card against the risk of picking up.

import { ofSuit, rankOf, suitOf } from "../engine/cards.js";
import { bestOf } from "./baseline.js";
import { recall } from "./memory.js";

const PICKUP_COST = 4.4;
const PICKUP_COST_PER_CARD = 0.6;
const LEAD_COST = 0.65;
const OTHERS_PICKUP_GAIN = 0.4;
// How often someone who could either beat a card or duck under it is taken to duck.
const DUCKS = 0.45;
// Breaks ties, so that two of these bots do not pass the same cards round for ever.
const NOISE = 0.02;

/** The chance that `seat` has no card of this suit whose rank is `wanted`. */
function holdsNone(view, { known, voids, ceilings, unseen }, seat, suit, wanted) {
  if (ofSuit(known[seat], suit).map(rankOf).some(wanted)) return 0;
  if (voids[seat].includes(suit)) return 1;
  const unseenHeld = (holder) => (view.counts ? view.counts[holder] - known[holder].length : unseen.length / view.others_in.length);
  const here = unseenHeld(seat);
  const holders = view.others_in.filter((other) => !voids[other].includes(suit));
  // Deal the unseen cards in question, one by one, into the places that could hold them. The highest has the fewest.
  let chance = 1;
  let dealt = 0;
  for (const rank of here ? ofSuit(unseen, suit).map(rankOf).filter(wanted).reverse() : []) {
    if (rank <= ceilings[seat]) {
      const places = holders.reduce((sum, other) => sum + (rank <= ceilings[other] ? unseenHeld(other) : 0), 0) - dealt;
      if (places <= here) return 0;
      chance *= (places - here) / places;
    }
    dealt += 1;
  }
  return chance;
}

/** High cards and short suits are good to lose; the lowest of a suit is a way out to keep. */
function gainFromShedding(view, memory, card, isFreeChoice) {
  const mine = ofSuit(view.hand, suitOf(card));
  const others = ofSuit([...memory.unseen, ...view.others_in.flatMap((seat) => memory.known[seat])], suitOf(card));
  const beats = others.length ? others.filter((other) => rankOf(other) < rankOf(card)).length / others.length : 1;
  const isWayOut = mine.length > 1 && card === mine[0];
  const [rankWeight, shortWeight, wayOutWeight] = isFreeChoice ? [0.02, 0.8, 0.8] : [0.01, 0.45, 0.4];
  return beats + rankWeight * rankOf(card) + shortWeight / mine.length - wayOutWeight * isWayOut;
}

function costOfGoingOnTop(view, memory, card) {
  let cost = 0;
  let stillOnTop = 1;
  let trickGoesOn = 1;
  view.yet_to_play.forEach((seat, place) => {
    const none = (wanted) => holdsNone(view, memory, seat, suitOf(card), wanted);
    const isVoid = none(() => true);
    const hasLower = 1 - none((rank) => rank < rankOf(card));
    const hasHigher = 1 - none((rank) => rank > rankOf(card));
    cost += isVoid * stillOnTop * (PICKUP_COST + PICKUP_COST_PER_CARD * (view.trick.length + 2 + place));
    cost -= isVoid * (trickGoesOn - stillOnTop) * OTHERS_PICKUP_GAIN;
    trickGoesOn *= 1 - isVoid;
    stillOnTop *= hasLower * (1 - hasHigher * (1 - DUCKS));
  });
  return cost + stillOnTop * LEAD_COST;
}

function worthOf(view, memory, card) {
  const toBeat = view.winning?.card;
  if (view.first_trick || (toBeat && suitOf(toBeat) !== suitOf(card))) return gainFromShedding(view, memory, card, true);
  const gain = gainFromShedding(view, memory, card, false);
  return toBeat && rankOf(card) < rankOf(toBeat) ? gain : gain - costOfGoingOnTop(view, memory, card);
}

export function steadyCard(knowledge, random) {
  const memory = recall(knowledge);
  return bestOf(knowledge.view.playable, (card) => worthOf(knowledge.view, memory, card) + random() * NOISE);
}
