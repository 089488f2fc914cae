// Says what became of the games and settings from offline, and asks whose a visitor's games are.
import { showLook } from "../look.js";
import { announce, changeVoice } from "../table/announcer.js";
import { hasUnsavedWork } from "../version.js";
import { ask } from "./asking.js";
import { changeGame } from "./belongings.js";
import { keep, reloadOnce } from "./notes.js";
import { playerHere } from "./person.js";

const main = document.getElementById("main");
let told = "";

/** `lacksGames` if this page lists games, and was drawn before some arrived. `sendAgain` is for those that the reader claims. */
export async function tell({ key, news, refused, unclaimed, lacksGames }, sendAgain) {
  if (lacksGames && !hasUnsavedWork()) return reloadOnce();
  const asked = JSON.stringify([refused, unclaimed].map((games) => games.map(({ id }) => id)));
  if (!(news.added || news.refused || news.settings) && asked === told) return;
  if (news.settings && showSettings(key, news)) return;
  const counts = { added: news.added ?? 0, unclaimed: unclaimed.length, settings: Number(news.settings && !news.unsaved.length) };
  const html = await (await ask(`news/?${new URLSearchParams(counts)}`)).text();
  const box = document.createRange().createContextualFragment(html).getElementById("device-news");
  told = asked;
  keep(`news:${key}`, null);

  if (news.unsaved?.length) addNote(box, "unsaved-settings", news.unsaved.join("; "));
  for (const game of refused) offerRecord(addNote(box, "refused-game", game.refusal), game);
  const question = box.querySelector("#unclaimed");
  const answer = (changes) => () => settle(question, unclaimed, changes).then(sendAgain);
  question?.querySelector("[name=mine]")?.addEventListener("click", answer({ owner: key, by_a_visitor: false }));
  question?.querySelector("[name=not-mine]")?.addEventListener("click", answer({ not_of: key }));

  document.getElementById("device-news")?.remove();
  main.prepend(box);
  for (const line of box.querySelectorAll("span")) announce(line.textContent.replace(/\s+/g, " ").trim());
}

/** The page was drawn before they arrived. True if it is being drawn again. */
function showSettings(key, news) {
  const { preferences } = playerHere();
  const { speaker, speech_speed: speed, voice, detail, volume, language } = preferences;
  const isStale = document.getElementById("settings") || (language && language !== document.documentElement.lang);
  if (isStale && !news.isRedrawn && !hasUnsavedWork() && keep(`news:${key}`, { ...news, isRedrawn: true })) {
    location.reload();
    return true;
  }
  showLook(preferences);
  changeVoice({ speaker, speed, voice, detail, volume });
  return false;
}

function addNote(box, id, text) {
  const note = box.querySelector(`#${id}`).content.firstElementChild.cloneNode(true);
  note.querySelector("bdi").textContent = text;
  return box.appendChild(note);
}

function offerRecord(note, game) {
  const file = new Blob([JSON.stringify(game.record ?? null)], { type: "application/json" });
  note.querySelector("a").href = URL.createObjectURL(file);
  note.querySelector("button").addEventListener("click", ({ detail }) => {
    // The next game's button moves under a second tap.
    if (detail < 2) settle(note, [game], null);
  });
}

async function settle(note, games, changes) {
  note.remove();
  main.focus({ preventScroll: true });
  for (const { id } of games) await changeGame(id, changes);
}
