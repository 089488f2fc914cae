// A table's rules in words, as games/display/rules.py has them.
import { fill } from "./blanks.js";
import { handbook } from "./handbook.js";
import { listed } from "./sentences.js";

const wording = handbook.rules;

const inForce = (rules) => Object.entries(wording.options).map(([name, all]) => all.find(({ value }) => value === rules[name]));

export function rulesInForce({ view: { rules, players }, manner }) {
  const isPlayed = (options) => Object.entries(options).every(([name, value]) => rules[name] === value);
  const preset = Object.keys(wording.presets).find((name) => isPlayed(wording.presets[name])) ?? "";
  return [
    [wording.headings.preset, wording.preset_names[manner.loser_word][preset]],
    [wording.headings.seats, players],
    ...inForce(rules).map(({ row }) => row).filter(Boolean),
    wording.place,
  ];
}

/** How it differs from the usual game: a sentence for its rules, and one for its customs. */
export function differences(rules, game) {
  const options = inForce(rules).map(({ clause }) => clause).filter(Boolean);
  const customs = [...(game.is_anticlockwise ? wording.anticlockwise : []), ...(game.loser_word === "loser" ? wording.says_loser : [])];
  return [options, customs]
    .filter((clauses) => clauses.length)
    .map((clauses, place) => fill(wording.differences[place], { rules: joined(clauses) }))
    .join(" ");
}

function joined(clauses) {
  return clauses.length > 1 ? fill(wording.and_the_last, { first: listed(clauses.slice(0, -1)), last: clauses.at(-1) }) : clauses[0];
}
