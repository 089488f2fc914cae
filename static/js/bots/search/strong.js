// `strong`: each move is played out to the end on the same guessed deals, and those that fall behind are dropped.

import { PACK, suitOf } from "../../engine/cards.js";
import { steadyCard } from "../steady.js";
import { CHANCE, COUNT, DISCARDS, LOSER, NOBODY, SLOTS, STILL_IN, TURN, numberOf, play, roll, take } from "./board.js";
import { guessedBoard } from "./guessing.js";
import { countedCard, plainCard, randomCard } from "./styles.js";

// A search ends when it has played this many cards, or on a very slow phone when its time is up.
const CARDS_TO_PLAY = 100_000;
const LONGEST_MS = 600;
// No move is dropped before this many deals. After them, one is dropped that is this many standard errors behind.
const FEWEST_DEALS = 48;
const SURE = 2.5;
// Whoever is still in after this many cards is going round in circles, and is counted as losing.
const LONGEST_PLAYOUT = 400;
// A trifle for each player who gets away no later, so that a safe bot still gets on with it.
const COST_OF_A_PLACE = 0.01;
// The rivals are not known, so each playout takes some to play plainly and the rest to count cards, with slips.
const PLAIN_PERCENT = 50;
const SLIP_PERCENT = 15;
// For the card that `steady` would play, so that noise seldom overrules it.
const HEAD_START = 0.01;
// Taking a hand is seldom right, so noise alone must not choose it.
const TAKING_MARGIN = 0.08;

/** The cost to `seat` of the rest of the game. The cards that it takes are added to `work`. */
function playOut(board, seat, rivals, work) {
  let plain = 0;
  for (let rival = 0; rivals >> rival; rival++) if (roll(board, 100) < PLAIN_PERCENT) plain |= 1 << rival;
  for (let cards = 0; cards < LONGEST_PLAYOUT && board[LOSER] !== seat; cards++) {
    if (board[LOSER] !== NOBODY || !((board[STILL_IN] >> seat) & 1)) return COST_OF_A_PLACE * COUNT[rivals & ~board[STILL_IN]];
    const turn = board[TURN];
    if (turn !== seat && roll(board, 100) < SLIP_PERCENT) play(board, randomCard(board));
    else play(board, turn !== seat && (plain >> turn) & 1 ? plainCard(board) : countedCard(board));
    work.cards++;
  }
  return 1;
}

/** The highest of each run of cards that no live card divides, since they are as good as each other. */
function distinctCards({ playable }, unseen, board) {
  const isDead = (card) => !unseen.includes(card) && (board[DISCARDS + (numberOf(card) >> 4)] >> (numberOf(card) & 15)) & 1;
  const live = PACK.filter((card) => !isDead(card));
  return playable.filter((card) => {
    const next = live[live.indexOf(card) + 1];
    return !playable.includes(next) || suitOf(next) !== suitOf(card);
  });
}

function stillInTheRace(runners, deals) {
  const risk = ({ costs, handicap }) => costs.reduce((sum, cost) => sum + cost, handicap * deals) / deals;
  for (const runner of runners) runner.risk = risk(runner);
  const [best] = runners.sort((one, other) => one.risk - other.risk);
  // One more disagreement is assumed, so that a short run of agreement proves nothing.
  const error = ({ costs }) => Math.sqrt(costs.reduce((sum, cost, deal) => sum + (cost - best.costs[deal]) ** 2, 1)) / deals;
  return runners.filter((runner) => runner.risk - best.risk < SURE * error(runner));
}

/**
 * A card, "ask" or "take", from this `share` of a full search.
 * `work` is told how many `cards` were played, and whether the search `ranOutOfTime`.
 */
export function strongChoice(knowledge, random, { longestMs = LONGEST_MS, share = 1, work = {} } = {}) {
  const stopAt = performance.now() + longestMs;
  const { view } = knowledge;
  Object.assign(work, { cards: 0, ranOutOfTime: false });
  const usual = steadyCard(knowledge, random);
  // Nobody picks the first trick up, so it leaves little to search for.
  if (view.first_trick) return usual;
  const { board, guessAgain, unseen } = guessedBoard(knowledge, random);
  const cards = distinctCards(view, unseen, board);
  const favourite = cards.find((card) => numberOf(card) >= numberOf(usual));
  let runners = cards.map((choice) => ({ choice, card: numberOf(choice), handicap: choice === favourite ? -HEAD_START : 0, costs: [] }));
  const taking = view.actions.find((action) => action === "ask" || action === "take");
  if (taking) runners.push({ choice: taking, card: NOBODY, handicap: TAKING_MARGIN, costs: [] });

  const trial = new Int32Array(SLOTS);
  const rivals = board[STILL_IN] ^ (1 << view.seat);
  for (let deals = 1, nextCut = FEWEST_DEALS; runners.length > 1; deals++) {
    guessAgain();
    // Every move meets the same deal and the same luck, so that they differ by less noise.
    const luck = random() * 2 ** 32;
    for (const { card, costs } of runners) {
      trial.set(board);
      trial[CHANCE] = luck;
      if (card === NOBODY) take(trial);
      else play(trial, card);
      costs.push(playOut(trial, view.seat, rivals, work));
    }
    // Guessing a deal takes about as long as playing ten cards.
    work.cards += 10;
    work.ranOutOfTime = performance.now() > stopAt;
    if (work.ranOutOfTime || work.cards >= share * CARDS_TO_PLAY) return stillInTheRace(runners, deals)[0].choice;
    if (deals >= nextCut) {
      runners = stillInTheRace(runners, deals);
      nextCut *= 1.25;
    }
  }
  return runners[0].choice;
}
