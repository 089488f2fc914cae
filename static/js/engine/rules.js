// The options of games/engine/rules.py, which is the referee. Tests fail if the two differ.

export const MIN_PLAYERS = 3;
export const MAX_PLAYERS = 8;
export const MAX_DRAWS = 3;
export const STALEMATE_PICKUPS = 100;

/** The first value is the default. `formats` has the first record format that can hold each value. */
export const OPTIONS = {
  power: { values: ["last_two", "always", "never"], formats: [1, 1, 2] },
  take_cards: { values: ["off", "ask", "free"], formats: [1, 1, 1] },
  hide_ace: { values: [false, true], formats: [1, 1] },
  shoot_out: { values: [false, true], formats: [1, 2], idle_with: ["power", "never"] },
  first_discard: { values: ["any", "highest"], formats: [1, 2], idle_with: ["hide_ace", true] },
};

/** Every option. One that is not given, or has no effect, is at its default. Other keys are dropped. */
export function completeRules(partial = {}) {
  const rules = {};
  for (const [name, { values }] of Object.entries(OPTIONS)) {
    rules[name] = name in partial ? partial[name] : values[0];
    if (!values.includes(rules[name])) throw new Error(`${name} must be one of ${values.join(", ")}`);
  }
  for (const [name, { values, idle_with: idle }] of Object.entries(OPTIONS)) {
    if (idle && rules[idle[0]] === idle[1]) rules[name] = values[0];
  }
  return rules;
}

/** The oldest record format that can hold these rules. */
export function formatOf(rules) {
  return Math.max(...Object.entries(OPTIONS).map(([name, { values, formats }]) => formats[values.indexOf(rules[name])]));
}
