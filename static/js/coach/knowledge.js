// What a seat can be sure of. This folder follows games/bots/knowledge.py and games/bots/reasons/,
// for a table with card counts on, and tests/offline/test_same_coach.py holds the two equal.
import { ACE_OF_SPADES, ofSuit, PACK, rankOf, SPADES, suitOf, SUITS } from "../engine/cards.js";

// Where a card may be is a set of bits: one for each seat, and one for the thrown-away cards.
const PILE = 1 << 8;
const PLAYS = ["led", "played", "tochoo"];
const THROWS = ["won_trick", "stalemate"];
const HIGHEST_LOW_RANK = 10;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const bitsOf = (seats) => sum(seats.map((seat) => 1 << seat));

/** For a seat that is still in. `seats` is a map, in the order of play. */
export function knowledgeFrom(view, history) {
  const pileSize = sum(history.filter(({ kind }) => THROWS.includes(kind)).map(({ cards }) => cards.length)) - sum(view.draws);
  const places = follow(view, history, sum(view.counts) + view.trick.length + pileSize === PACK.length);
  const hidden = PACK.filter((card) => places[card] && !view.hand.includes(card));
  for (const card of hidden) places[card] &= bitsOf(view.others_in) | PILE;
  const sizes = view.others_in.map((seat) => [1 << seat, view.counts[seat]]);
  ruleOutBySize(places, hidden, [...sizes, [PILE, hidden.length - sum(sizes.map(([, size]) => size))]]);

  const where = (isSo) => hidden.filter((card) => isSo(places[card]));
  const thrown = thrownAway(history);
  const gone = hidden.filter((card) => thrown.has(card));
  const holdingOf = (seat) => holding(where((at) => at === 1 << seat), where((at) => at & (1 << seat)));
  return {
    gone,
    isBlurred: gone.some((card) => places[card] !== PILE),
    out: where((at) => !(at & PILE)),
    seats: new Map(view.others_in.map((seat) => [seat, holdingOf(seat)])),
  };
}

function holding(known, possible) {
  return { known, possible, lacks: [...SUITS].filter((suit) => !ofSuit(possible, suit).length), isWhole: known.length === possible.length };
}

function thrownAway(history) {
  const thrown = new Set();
  for (const { kind, cards } of history) {
    if (THROWS.includes(kind)) cards.forEach((card) => thrown.add(card));
    else if (PLAYS.includes(kind)) thrown.delete(cards[0]);
  }
  return thrown;
}

function follow(view, history, isWholePack) {
  let stillIn = (1 << view.players) - 1;
  let [isFirstTrick, led, drawer, justThrown] = [isWholePack, "", null, []];
  const places = {};
  const put = (cards, at) => cards.forEach((card) => (places[card] = at));
  function move(seat, to, cards = PACK) {
    for (const card of cards) if (places[card] & (1 << seat)) places[card] = (places[card] & ~(1 << seat)) | to;
  }

  put(PACK, isWholePack ? stillIn : stillIn | PILE);
  for (const event of history) {
    const { kind, seat, cards } = event;
    if (PLAYS.includes(kind)) {
      if (kind === "led") led = suitOf(cards[0]);
      if (seat === drawer) move(seat, 0);
      else if (isFirstTrick) move(seat, 0, deniedByFirstCard(view.rules, event, led));
      else if (kind === "tochoo") move(seat, 0, ofSuit(PACK, led));
      put(cards, 0);
      drawer = null;
    } else if (THROWS.includes(kind)) {
      put(cards, PILE);
      [isFirstTrick, justThrown] = [false, cards];
    } else if (kind === "picked_up") {
      put(cards, 1 << seat);
    } else if (kind === "has_power") {
      move(seat, 0);
    } else if (kind === "drew") {
      drawer = seat;
      for (const card of PACK) if (places[card] & PILE && !justThrown.includes(card)) places[card] |= 1 << seat;
    } else if (kind === "took_hand") {
      move(event.other, 1 << seat);
    } else if (kind === "got_away" || kind === "dropped") {
      stillIn &= ~(1 << seat);
      move(seat, kind === "dropped" ? stillIn : 0);
    }
  }
  if (view.first_trick && !view.trick.length && !view.rules.hide_ace) places[ACE_OF_SPADES] = 1 << view.leader;
  return places;
}

function deniedByFirstCard(rules, { kind, cards: [card] }, led) {
  if (suitOf(card) === SPADES) return [];
  if (kind === "played" && suitOf(card) === led) return ofSuit(PACK, SPADES);
  const suits = kind === "played" ? [SPADES, led] : [SPADES];
  const isDeniedByRank = rules.hide_ace
    ? (rank) => rankOf(card) > HIGHEST_LOW_RANK && rank <= HIGHEST_LOW_RANK
    : (rank) => rules.first_discard === "highest" && rank > rankOf(card);
  return PACK.filter((other) => suits.includes(suitOf(other)) || isDeniedByRank(rankOf(other)));
}

/** If some hands are filled by the cards that can be nowhere else, they hold no others. */
function ruleOutBySize(places, cards, sizes) {
  const groups = [[0, 0]];
  for (const [place, size] of sizes) groups.push(...groups.map(([group, room]) => [group | place, room + size]));
  for (const [group, room] of groups) {
    const free = cards.filter((card) => places[card] & ~group);
    if (cards.length - free.length === room) for (const card of free) places[card] &= ~group;
  }
}
