// Messages as sentences, as games/display/sentences.py words them.
import { bySuit } from "../../tableview/hand.js";
import { fill, filled } from "./blanks.js";
import { handbook } from "./handbook.js";

const { words } = handbook;
const RUNS_LEFTWARDS = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export const listed = (items) => items.join(words.separator);

export function nameOrYou({ name, is_you: isYou, is_bot: isBot }) {
  if (isYou) return words.you;
  const isolated = words.is_right_to_left || RUNS_LEFTWARDS.test(name) ? `\u2068${name}\u2069` : name;
  return isBot ? fill(words.bot, { name: isolated }) : isolated;
}

const IN_WORDS = {
  name: nameOrYou,
  other: nameOrYou,
  neighbour: nameOrYou,
  asked_by: nameOrYou,
  names: (people) => listed(people.map(nameOrYou)),
  card: (card) => words.cards[card],
  other_card: (card) => words.cards[card],
  suit: (suit) => words.suits[suit],
  other_suit: (suit) => words.suits[suit],
  tochoo: (word) => words.tochoo[word],
  bhaabi: (word) => words.bhaabi[word],
  plays: (plays) => listed(plays.map(sentence)),
  reason: sentence,
};

export function sentence({ key, args = {} }) {
  return filled(handbook.sentences[key], (name) => (IN_WORDS[name] ?? Number)(args[name]), args.count);
}

export const sentences = (messages) => messages.map(sentence).join(" ");

export function handInWords(cards) {
  const inWords = (held) => fill(words.suit_held, { suit: words.suits[held[0][1]], ranks: listed(held.map(([rank]) => words.ranks[rank])) });
  return bySuit(cards).filter((held) => held.length).map(inWords).join(" ");
}
