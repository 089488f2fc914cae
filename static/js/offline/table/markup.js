// Draws the live table's own templates, which games/offline/markup.py has turned into JSON.
import { filled } from "./blanks.js";
import { handbook } from "./handbook.js";
import { handInWords, nameOrYou, sentence, sentences } from "./sentences.js";

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

class Markup {
  constructor(html) {
    this.html = html;
  }
}

const escaped = (value) =>
  value instanceof Markup ? value.html : String(value ?? "").replace(/[&<>"\x27]/g, (sign) => ENTITIES[sign]);
const isTrue = (value) => Boolean(Array.isArray(value) ? value.length : value);
const eachDrawnBy = (items, name) => new Markup(items.map((item) => drawn(name, item)).join(""));

export const FILTERS = {
  sentence,
  sentences,
  name_or_you: nameOrYou,
  hand_in_words: handInWords,
  drawn_by: (item, name) => eachDrawnBy([item], name),
  each_drawn_by: eachDrawnBy,
  card_face: (card, winning) => eachDrawnBy([{ card, winning }], "parts/card"),
  held_cards: (cards) => eachDrawnBy(cards.map((card) => ({ card })), "table/held"),
  card_count: (count) => eachDrawnBy([{ count }], "table/count"),
  card_name: (card) => handbook.words.cards[card],
  card_classes: ([rank, suit]) => `card ${suit}${"JQK".includes(rank) ? " court" : ""}`,
  rank_mark: ([rank]) => rank.replace("T", "10"),
  bot_level: (bot) => handbook.words.levels[bot],
  join: (items, between) => items.join(between),
  first: ([first]) => first,
  length: (items) => items.length,
  upper: (text) => text.toUpperCase(),
  capfirst: ([first, ...rest]) => first.toUpperCase() + rest.join(""),
};

export const TESTS = {
  and: (one, other) => isTrue(one) && isTrue(other),
  or: (one, other) => isTrue(one) || isTrue(other),
  not: (one) => !isTrue(one),
  in: (one, other) => other?.includes(one),
  "==": (one, other) => one === other,
  "!=": (one, other) => one !== other,
  "is not": (one, other) => one !== other,
  "<": (one, other) => one < other,
};

function valueOf(expression, scope) {
  if ("value" in expression) return expression.value;
  if (expression.path) return expression.path.reduce((value, name) => value?.[name], scope) ?? null;
  const operation = expression.filter ? FILTERS[expression.filter] : TESTS[expression.test];
  return operation(...expression.of.map((each) => valueOf(each, scope)));
}

function partOf(node, scope) {
  const value = (expression) => valueOf(expression, scope);
  const within = (pairs) => htmlOf(node.do, { ...scope, ...Object.fromEntries(pairs) });
  if (typeof node === "string") return node;
  if (node.show) return escaped(value(node.show));
  if (node.say) return filled(node.say, (name) => escaped(value(node.of[name])), node.of[node.by] && value(node.of[node.by]));
  if (node.if) return htmlOf(node.if.find(([test]) => isTrue(value(test)))?.[1] ?? [], scope);
  if (node.given) return within(Object.entries(node.given).map(([name, each]) => [name, value(each)]));
  const unpacked = (item) => node.for.map((name, place) => [name, node.for.length > 1 ? item[place] : item]);
  return (value(node.in) ?? []).map((item) => within(unpacked(item))).join("");
}

const htmlOf = (tree, scope) => tree.map((node) => partOf(node, scope)).join("");

export const drawn = (name, values = {}) => htmlOf(handbook.templates[name], values).replace(/\n\s*/g, "");
