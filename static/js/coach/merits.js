// The facts that speak for a card, weightiest first. games/bots/reasons/claims.py says what each one claims.
import { rankOf, suitOf } from "../engine/cards.js";
import { forcedLoss, forcedWin } from "./forcing.js";
import { above, alike, below, without } from "./situation.js";

const isSeat = (seat) => seat !== undefined;

export function* merits(now, card) {
  const { view } = now;
  if (view.playable.length === 1) yield { why: "only_card" };
  const isShootOut = view.rules.shoot_out && view.lead_was_drawn && view.others_in.length === 1;
  if (isShootOut && now.isTochoo(card)) yield { why: "shoots_out", seat: now.rival };
  if (view.first_trick) yield { why: "first_trick" };
  const losses = view.playable.map((each) => forcedLoss(now, each));
  if (losses.every(Boolean)) yield { why: "no_way_out", seat: now.rival, count: Math.max(...losses) };
  yield* ofStranding(now, card);
  if (now.isTochoo(card)) yield* ofATochoo(now, card);
  else if (now.isExposed(card)) yield* ofBeingHighest(now, card);
  else yield* ofASafeCard(now, card);
  const out = now.out(card);
  if (out.length) yield { why: "beaten_by", count: above(card, out).length, against: below(card, out).length };
}

function* ofStranding(now, card) {
  const rest = without(now.view.hand, card);
  if (!now.isDuel || !rest.length || !now.hasPickups || now.isHighest(card)) return;
  const theirs = now.isTochoo(card) ? [...now.rivalsHand, now.top.card, card] : now.rivalsHand;
  if (theirs.length && !theirs.some((each) => alike(each, rest).length)) yield { why: "leaves_stranded", seat: now.rival };
}

function* ofWinning(now, card) {
  const count = forcedWin(now, card);
  if (count) yield { why: "gets_away", seat: now.rival, count };
}

function* ofATochoo(now, card) {
  const { view: { hand }, top: { seat }, hasPickups } = now;
  const [lowest] = below(card, hand);
  if (now.isDuel && hasPickups && lowest && !alike(card, now.rivalsHand).length) yield { why: "makes_an_exit", seat, other: lowest };
  yield* ofWinning(now, card);
  yield* ofShedding(now, card);
  if (hasPickups && rankOf(card) === Math.max(...hand.map(rankOf))) yield { why: "sheds_the_highest", seat };
  yield* ofKeepingAnExit(now, card);
  if (hasPickups && lowest && !above(card, hand).length) yield { why: "sheds_its_best", seat };
}

function* ofASafeCard(now, card) {
  yield* ofWinning(now, card);
  if (!now.isHighest(card)) {
    const [other, seat] = [now.top.card, now.lacking(card, now.waiting)];
    if (now.hasPickups && isSeat(seat)) yield { why: "ducks_a_void", seat, other };
    const ducks = below(other, now.view.hand);
    yield { why: ducks.length > 1 && card === ducks.at(-1) ? "highest_duck" : "ducks", other };
  }
  if (now.top && !now.waiting.length) yield { why: "last_to_play" };
  yield* ofShedding(now, card);
}

function* ofBeingHighest(now, card) {
  const { view: { playable, counts }, waiting, top } = now;
  const [out, beater, seat] = [now.out(card), now.sureBeater(card), now.sureTochoo(card)];
  if (isSeat(beater)) yield { why: "must_be_beaten", seat: beater };
  yield* ofWinning(now, card);
  if (isSeat(seat)) {
    if (top && playable.every((each) => now.sureTochoo(each) === seat)) yield { why: "cannot_escape", seat };
    else if (seat === waiting[0] && (waiting.length > 1 || counts[seat] > 1)) yield { why: "fetches_a_card", seat };
    return;
  }
  if (now.allFollow(card)) {
    const theirs = alike(card, now.rivalsHand);
    if (theirs.length === 1) yield { why: "draws_out", seat: now.rival, other: theirs[0] };
    yield* ofKeepingAnExit(now, card);
    yield waiting.length > 1 ? { why: "all_follow" } : { why: "must_follow", seat: waiting[0] };
  }
  const isClear = !isSeat(now.lacking(card, waiting));
  const risky = playable.filter((each) => isSeat(now.lacking(each, waiting))).at(-1);
  if (isClear && risky) yield { why: "avoids_a_void", seat: now.lacking(risky, waiting), other: risky };
  if (out.length && !below(card, out).length) yield { why: "lowest_out", count: out.length };
  yield* ofEmptyingASuit(now, card);
  if (top && playable.every(now.isHighest) && card === playable.at(-1)) yield { why: "cannot_duck", other: top.card };
  if (isClear && out.length >= 2 * waiting.length) yield { why: "no_void_shown", count: out.length };
}

function* ofEmptyingASuit(now, card) {
  const rest = without(now.view.hand, card);
  const mayBeLed = now.isTochoo(card) || now.out(card).length;
  if (rest.length && mayBeLed && !alike(card, rest).length) yield { why: "last_of_suit" };
}

function* ofShedding(now, card) {
  yield* ofEmptyingASuit(now, card);
  // Whoever picks up this trick will hold the suit.
  const seat = now.lacking(card, now.view.others_in.filter((each) => each !== now.top?.seat && now.seats.get(each).possible.length));
  if (isSeat(seat)) yield { why: "sheds_a_risk", seat };
  if (!above(card, now.possible).length) yield { why: "sheds_the_top" };
}

function* ofKeepingAnExit({ view, rival, rivalsHand }, card) {
  const other = view.hand.find((each) => suitOf(each) !== suitOf(card) && above(each, rivalsHand).length && !below(each, rivalsHand).length);
  if (other) yield { why: "keeps_an_exit", seat: rival, other };
}

export function* meritsOfTaking(now) {
  const { hand, counts, others_in: [seat] } = now.view;
  const { known, lacks } = now.seats.get(seat);
  for (const card of hand) if (lacks.includes(suitOf(card))) yield { why: "takes_a_void", card, seat };
  for (const card of [...known].sort((one, other) => rankOf(one) - rankOf(other))) {
    if (above(card, hand).length && !below(card, hand).length) yield { why: "takes_a_low_card", card, seat };
  }
  yield { why: "takes_few", seat, count: counts[seat] };
}
