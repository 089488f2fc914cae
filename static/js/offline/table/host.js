// Does on the device what the server does for a room: it takes one change at a time, and moves for the bots.
import { openThinker } from "../../bots/thinking.js";
import { reloadOnce } from "../../device/notes.js";
import { randomDraw } from "../../engine/chance.js";
import { hear } from "../../room/playing.js";
import { room } from "../../table/page.js";
import { courseOf, dealtAgain, devicesSeat, isStillIn, knowledgeAt, moved } from "./games.js";
import { played, playedOut, Refusal, SEAT, takeCancelled } from "./games.js";
import { handbook } from "./handbook.js";
import { OvertakenError } from "./keeping.js";
import { isSomeoneElsesNow, reader } from "./reader.js";
import { sentence } from "./sentences.js";
import { hintInWords } from "./updates.js";

const HINTS_BY = "strong";
const msOf = (seconds) => 1000 * seconds * handbook.seconds.factor;

/** Gives `act(message)`, which promises to have carried it out or said why not. */
export function openHost(kept, showing, { isDealt }) {
  const think = openThinker(room.dataset.worker);
  let line = Promise.resolve();
  let resumesAt = performance.now() + msOf(isDealt ? handbook.seconds.deal : 0);
  let wakings = 0;
  let gameToldOfStandIn = null;

  // A tab of a later version has saved the game, so that version is on the device.
  const isOutOfDate = () => isSomeoneElsesNow() || kept.trouble === "newer";

  function recover(error) {
    if (error instanceof Refusal) hear({ refused: sentence(error) });
    else if (error instanceof OvertakenError) goOn();
    else reportError(error);
  }

  function inTurn(work) {
    line = line.then(() => isOutOfDate() || work()).catch(recover).then(() => isOutOfDate() && reloadOnce());
    return line;
  }

  function goOn(how) {
    resumesAt = Math.max(performance.now(), resumesAt) + showing.showChanges(how);
    wakeBots();
  }

  async function change(make, how) {
    const notices = [];
    await kept.save(make(kept.table, (key) => notices.push(key)));
    goOn(how);
    for (const key of notices) hear(key === "take.lapsed" ? { notice: sentence({ key }) } : { news: [sentence({ key })] });
  }

  async function thought(level, seat) {
    let isStandIn = false;
    const move = await think(level, knowledgeAt(kept.table, seat), { onFallback: () => (isStandIn = true) });
    return { move, isStandIn };
  }

  /** Once a game, as a search that has failed may fail at every move. */
  function tellOfStandIn() {
    if (gameToldOfStandIn !== kept.table.game.id) hear({ notice: handbook.words.stand_in });
    gameToldOfStandIn = kept.table.game.id;
  }

  /** Nobody moves while the page is hidden, so nothing is ever missed. */
  async function wakeBots() {
    const [{ table }, waking] = [kept, ++wakings];
    const seat = devicesSeat(table);
    if (seat === null || document.hidden) return;
    const { state } = courseOf(table);
    const wakesAt = resumesAt + msOf(handbook.seconds.thinking[reader.settings.bot_pace]);
    const { move, isStandIn } = state.phase === "draw" ? { move: randomDraw(state) } : await thought(table.game.level, seat);
    async function make() {
      if (waking !== wakings) return;
      await change((now, tell) => moved(now, move, tell));
      if (isStandIn) tellOfStandIn();
    }
    setTimeout(() => inTurn(make), wakesAt - performance.now());
  }

  async function giveHint() {
    const { table } = kept;
    const { id: game, record } = table.game;
    const { move: { card = "" }, isStandIn } = await thought(HINTS_BY, SEAT);
    const advice = hintInWords(table, reader, card);
    const text = isStandIn ? `${advice} ${handbook.words.rough_hint}` : advice;
    hear({ hint: { card, text, game, seq: record.moves.length } });
  }

  const finish = () => kept.table.game.finished_at || change(playedOut, { isSkipped: true });
  const skip = () => isStillIn(kept.table) || finish();
  const COMMANDS = {
    skip,
    redraw: goOn,
    cancel_take: () => change(takeCancelled),
    async leave() {
      wakings++;
      if (!kept.table.game.finished_at) await kept.save(playedOut(kept.table));
    },
    hint() {
      if (!knowledgeAt(kept.table, SEAT).view.playable.length) throw new Refusal("refusal.not_your_turn");
      giveHint();
    },
    deal: () => kept.table.game.finished_at && change(dealtAgain),
  };

  async function play(message) {
    await change((table, tell) => played(table, message, tell)).catch((error) => {
      if (!(error instanceof OvertakenError)) throw error;
      goOn();
      return play(message);
    });
  }

  async function comeBack() {
    const isOther = await kept.read();
    // They may have been away to free some space, as the page asked.
    if (kept.trouble) await kept.save(kept.table);
    if (isOther) goOn();
    else showing.showSummary();
    resumesAt = Math.max(performance.now(), resumesAt);
    wakeBots();
    showing.offerReplay();
  }

  kept.onNews(() => document.hidden || inTurn(async () => (await kept.read()) && goOn()));
  addEventListener("storage", () => inTurn(() => {}));
  document.addEventListener("visibilitychange", () => {
    wakings++;
    // Someone who is out may never come back, and their game would then never finish.
    inTurn(document.hidden ? skip : comeBack);
  });
  wakeBots();
  showing.offerReplay();

  return (message) => inTurn(() => (message.do in COMMANDS ? COMMANDS[message.do]() : play(message)));
}
