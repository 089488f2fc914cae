// On any page: shows and speaks a call to a table, or a new notice, and takes its reader to the table.
import { playSound } from "../sounds.js";
import { announce, volume } from "../table/announcer.js";
import { hasUnsavedWork } from "../version.js";
import "./bell.js";
import { goOnce, hasBeenTo, isFollowingALink, noteArrivalAt } from "./going.js";
import { listen, reconsider } from "./hearing.js";
import { isLeading } from "./tabs.js";

const READING_MS = 1500;
// Longer than a slow line takes to bring the present state.
const CURIOUS_MS = 10000;
const CROWD_MS = 2000;
const LONGEST_REST_MS = 60000;
const LONGEST_DEAL_MS = 120000;
const CROWD_KEY = "crowdUntil";
const banner = document.getElementById("call");
const onPage = JSON.parse(document.getElementById("personal-states")?.textContent ?? "{}");
let { calls, notices } = onPage;
let shown = [];
let leaving;
let curiosity = null;
let isResting = false;

const isMidGame = () => document.querySelector('#room-name[data-stage="playing"]') !== null;
const awaitsTheDeal = () => document.querySelector('#room-name[data-stage="waiting"]') && !document.getElementById("to-event");
const callsAway = () => (calls?.calls ?? []).filter((call) => ![call.url, call.told_on].includes(location.pathname));

function lineFor({ url, text, label }) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const line = make("p", { className: "note row spread" });
  const link = make("a", { className: "button primary", href: url, textContent: label });
  line.append(make("span", { textContent: text }), " ", link);
  return line;
}

function show() {
  const lines = callsAway().map((call) => ({ ...call, key: call.url }));
  if (notices?.unread && notices.number !== onPage.notices.number) {
    const { notices: url, notice: text, read: label } = banner.dataset;
    lines.push({ url, text, label, key: notices.number, isNotice: true });
    document.getElementById("has-news")?.remove();
  }
  const keys = lines.map(({ key }) => key);
  if (`${keys}` === `${shown}`) return;
  const news = lines.filter(({ key, url }) => !shown.includes(key) && !hasBeenTo(url));
  shown = keys;
  banner.replaceChildren(...lines.map(lineFor));
  banner.hidden = !lines.length;
  // Every tab shows it, and one speaks.
  if (!isLeading() && document.hidden) return;
  for (const { text } of news) announce(text);
  if (news.some(({ isNotice }) => !isNotice)) playSound("turn", volume);
}

function answerCall() {
  const call = callsAway().find(({ url, takes }) => takes && !hasBeenTo(url));
  if (!call) return;
  const isCalled = () => callsAway().some(({ url }) => url === call.url);
  const mayGo = () => isCalled() && !isMidGame() && !hasUnsavedWork() && !isFollowingALink();
  if (isLeading() && mayGo()) goOnce(call.url, mayGo);
  // A game here may end, or be found to have ended once its own socket is back.
  leaving = setTimeout(answerCall, READING_MS);
}

function hearCalls(state, within) {
  calls = state;
  const isNew = callsAway().some(({ url, takes }) => takes && !hasBeenTo(url));
  if (isNew && within > CROWD_MS) sessionStorage.setItem(CROWD_KEY, Date.now() + within * (3 + 3 * Math.random()));
  noteThisTable();
  show();
  clearTimeout(leaving);
  leaving = setTimeout(answerCall, READING_MS + Math.random() * within);
  reconsider();
}

const isAtTheTable = () => calls?.calls.some(({ url, takes }) => takes && url === location.pathname);

function noteThisTable() {
  if (isAtTheTable()) noteArrivalAt(location.pathname);
}

/** Someone who has come to their table in a crowd listens again once the rest are in, and their game is over. */
function restWhileTheCrowdArrives() {
  const ms = Number(sessionStorage.getItem(CROWD_KEY)) - Date.now();
  isResting = ms > 0 && isAtTheTable();
  if (isResting) setTimeout(wakeAfterTheGame, Math.min(ms, LONGEST_REST_MS));
}

function wakeAfterTheGame() {
  isResting = isMidGame() || (awaitsTheDeal() && performance.now() < LONGEST_DEAL_MS);
  if (isResting) setTimeout(wakeAfterTheGame, READING_MS);
  else reconsider();
}

function hearNotices(state) {
  notices = state;
  show();
  reconsider();
}

/** A button may have entered an event or sent an appeal. The states will say whether it did. */
function beCurious() {
  clearTimeout(curiosity);
  curiosity = setTimeout(() => {
    curiosity = null;
    reconsider();
  }, CURIOUS_MS);
  reconsider();
}

if (banner) {
  restWhileTheCrowdArrives();
  listen("calls", hearCalls, { isReason: () => curiosity || (calls?.expected && !isResting) || callsAway().length });
  if (notices) listen("notices", hearNotices, { isReason: () => notices?.expected });
  document.addEventListener("done", beCurious);
  hearCalls(calls, 0);
}
