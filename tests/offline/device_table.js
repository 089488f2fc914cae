// Plays scripts at the device's table, and writes what its page would be given. See test_same_table.py.
import { readFileSync } from "node:fs";

const { handbook, messages, scripts } = JSON.parse(readFileSync(0, "utf8"));
globalThis.document = { getElementById: () => ({ textContent: JSON.stringify(handbook) }) };
const from = (name) => import(`../../static/js/offline/table/${name}.js`);
const [games, { FILTERS, TESTS }, { sentence }, updates] = await Promise.all(["games", "markup", "sentences", "updates"].map(from));

function* answersTo({ reader, record, game, slug, moves }) {
  const choices = { players: record.hands.length, level: game.level };
  let table = games.newTable({ kind: slug ? "lesson" : "bots" }, { choices, slug });
  if (!slug) table.game = { ...table.game, ...game, record };
  yield updates.updateOf(table, reader, { isDealt: true });
  for (const move of moves) {
    const told = [];
    const tell = (key) => told.push(sentence({ key }));
    const seq = table.game.record.moves.length;
    try {
      if (move.do === "cancel_take") table = games.takeCancelled(table, tell);
      else if ("seq" in move) table = games.played(table, { ...move, game: table.game.id }, tell);
      else table = games.moved(table, move, tell);
    } catch (error) {
      if (!(error instanceof games.Refusal)) throw error;
      yield { refused: sentence(error) };
      continue;
    }
    const update = updates.updateOf(table, reader, { steps: games.courseOf(table).events.slice(seq) });
    yield { ...update, told, summary: updates.summaryOf(table, reader).say, moves_for: games.devicesSeat(table) };
  }
}

console.log(JSON.stringify({ operations: Object.keys({ ...FILTERS, ...TESTS }), sentences: messages.map(sentence) }));
for (const script of scripts) console.log(JSON.stringify([...answersTo(script)]));
