// Short endings for two, with both hands known, that one player can force with no draw.
import { suitOf } from "../engine/cards.js";
import { MAX_DRAWS } from "../engine/rules.js";
import { above, alike, without } from "./situation.js";

const MOST_TRICKS = 4;

const answers = (hand, lead) => (alike(lead, hand).length ? alike(lead, hand) : hand);

/** One of each run that none of `others` breaks, as such cards lead to the same game. */
const distinct = (cards, others) => [...new Map(cards.map((card) => [suitOf(card) + above(card, others), card])).values()];

/** Both hands when the trick has ended, and whether the lead has passed. */
function after(leader, lead, other, answer) {
  if (suitOf(answer) !== suitOf(lead)) return [[...leader, answer].sort(), without(other, answer), false];
  return [without(leader, lead), without(other, answer), above(lead, [answer]).length > 0];
}

/** Each function says whether `winner` can get away within so many tricks, whatever `loser` plays. */
function searchFor(power) {
  const found = new Map();

  function betweenTricks(winner, loser, leads, tricks) {
    if (!winner.length) return !leads || (loser.length > 0 && power === "never");
    if (!loser.length || winner.length > tricks) return false;
    const key = [winner, loser, leads, tricks].join(" ");
    if (!found.has(key)) {
      const isForced = leads
        ? winner.some((lead) => leading(winner, loser, lead, tricks))
        : distinct(loser, winner).every((lead) => canAnswer(winner, loser, lead, tricks));
      found.set(key, isForced);
    }
    return found.get(key);
  }

  function leading(winner, loser, lead, tricks) {
    return answers(loser, lead).every((answer) => {
      const [won, lost, hasPassed] = after(winner, lead, loser, answer);
      return betweenTricks(won, lost, !hasPassed, tricks - 1);
    });
  }

  function answering(winner, loser, lead, answer, tricks) {
    const [lost, won, hasPassed] = after(loser, lead, winner, answer);
    return betweenTricks(won, lost, hasPassed, tricks - 1);
  }

  const canAnswer = (winner, loser, lead, tricks) => answers(winner, lead).some((answer) => answering(winner, loser, lead, answer, tricks));
  return { betweenTricks, leading, answering, canAnswer };
}

/** The fewest tricks within which `isForced`, or 0. */
function fewestTricks({ view, isDuel, pickupsLeft }, isForced) {
  const isLastDraw = view.rules.power === "last_two" && Math.max(...view.draws) >= MAX_DRAWS;
  const isShootOut = view.rules.shoot_out && (view.lead_was_drawn || view.playable.length === 1);
  if (!isDuel || pickupsLeft < MOST_TRICKS || isLastDraw || isShootOut) return 0;
  const search = searchFor(view.rules.power);
  for (let tricks = 1; tricks <= MOST_TRICKS; tricks++) if (isForced(search, tricks)) return tricks;
  return 0;
}

export function forcedWin(now, card) {
  const { view: { hand }, rivalsHand, top } = now;
  return fewestTricks(now, ({ answering, leading }, tricks) =>
    top ? answering(hand, [...rivalsHand, top.card], top.card, card, tricks) : leading(hand, rivalsHand, card, tricks));
}

export function forcedLoss(now, card) {
  const { view: { hand }, rivalsHand, top } = now;
  return fewestTricks(now, ({ betweenTricks, canAnswer }, tricks) => {
    if (!top) return canAnswer(rivalsHand, hand, card, tricks);
    const [left, kept, hasPassed] = after([...rivalsHand, top.card], top.card, hand, card);
    return betweenTricks(left, kept, !hasPassed, tricks - 1);
  });
}
