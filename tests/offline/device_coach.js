// Writes the device's panel and hints at some moves of each game. See test_same_coach.py.
import { readFileSync } from "node:fs";

const { handbook, games, sitters } = JSON.parse(readFileSync(0, "utf8"));
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(handbook) }) };
const names = ["engine/record", "engine/view", "coach/hints", "coach/panel", "offline/table/markup", "offline/table/sentences"];
const modules = await Promise.all(names.map((name) => import(`../../static/js/${name}.js`)));
const { replay, viewFor, hintFor, panelOf, drawn, sentences } = Object.assign({}, ...modules);

for (const { record, questions } of games) {
  const { states, events } = replay(record);
  for (const { move, seat, cards } of questions) {
    const sight = { view: viewFor(states[move], seat, { showCounts: true }), sitters, manner: { tochoo_word: "thulla" } };
    const history = events.slice(0, move).flat();
    const answer = cards ? cards.map((card) => sentences(hintFor(sight, history, card))) : drawn("table/knowledge", panelOf(sight, history));
    console.log(JSON.stringify(answer));
  }
}
