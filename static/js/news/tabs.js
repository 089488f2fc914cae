// One socket for a browser. The tab that was shown last holds it, and tells the others what it hears.
// SharedWorker is missing from phones, and Web Locks from plain HTTP and stay with a frozen tab.
import { openLink } from "../link.js";

const MAX_SUBJECTS = 16;
const PULSE_MS = 2000;
// A hidden tab's repeating timer may fire once a minute, but the server's beats reach it every 3 s.
const LEADER_LOST_MS = 5000;
const TAB_LOST_MS = 8000;

const channel = new BroadcastChannel("news");
const me = Math.random();
const others = new Map();
const latest = new Map();
let subjects = [];
let onNews;
let link = null;
let asked = "";
// When this tab took the socket. Of two that hold one, the later keeps it.
let since = 0;
let newestClaim = 0;
let pulse;
let watchdog;

export const isLeading = () => link !== null;

/** `hear` is given `{subject, state, within}`, or `{isUp}` about the line. No subjects, no socket. */
export function share(wanted, hear) {
  const wasSharing = subjects.length > 0;
  const added = wanted.filter((subject) => !subjects.includes(subject));
  [subjects, onNews] = [wanted, hear];
  if (!subjects.length) return wasSharing && withdraw();
  if (link) {
    ask();
    repeat(added);
  } else if (!wasSharing && !document.hidden) {
    lead();
  } else {
    post({ subjects });
    if (!wasSharing) leadAfter(PULSE_MS / 4);
  }
}

const post = (message = {}) => channel.postMessage({ from: me, since, ...message });

function spread(news) {
  post({ news });
  onNews(news);
}

function repeat(names) {
  for (const name of names) if (latest.has(name)) spread(latest.get(name));
}

/** Saying it again after a beat shows the server that these pages are awake. */
function ask({ again = false } = {}) {
  for (const [tab, { at }] of others) if (Date.now() - at > TAB_LOST_MS) others.delete(tab);
  const all = [subjects, ...[...others.values()].map((tab) => tab.subjects)].flat();
  const hear = [...new Set(all)].slice(0, MAX_SUBJECTS).sort();
  for (const name of latest.keys()) if (!hear.includes(name)) latest.delete(name);
  if ((again || asked !== `${hear}`) && link.send({ hear })) asked = `${hear}`;
}

function lead() {
  if (link || !subjects.length) return;
  clearTimeout(watchdog);
  since = Math.max(Date.now(), newestClaim + 1);
  link = openLink({
    address: () => `/ws/me/?language=${document.documentElement.lang}`,
    onOpen() {
      latest.clear();
      ask({ again: true });
    },
    onUp: () => spread({ isUp: true }),
    onDown: () => spread({ isUp: false }),
    onMessage(news) {
      if (news.subject) latest.set(news.subject, news);
      spread(news);
      if (news.beat && link) ask({ again: true });
    },
  });
  pulse = setInterval(post, PULSE_MS);
  post();
}

function leadAfter(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(lead, ms + Math.random() * 200);
}

function stepDown() {
  link?.close();
  [link, since] = [null, 0];
  clearInterval(pulse);
  clearTimeout(watchdog);
  others.clear();
  latest.clear();
}

function withdraw() {
  const isVacant = isLeading();
  stepDown();
  post({ subjects: [], isVacant });
}

function hearLeader({ from, since: theirs, news }) {
  if (link && (theirs < since || (theirs === since && from < me))) return post();
  stepDown();
  leadAfter(LEADER_LOST_MS);
  post({ subjects });
  if (news) onNews(news);
}

function hearFollower({ from, subjects: theirs }) {
  const known = others.get(from)?.subjects;
  others.set(from, { subjects: theirs, at: Date.now() });
  ask();
  if (!known) post();
  repeat(theirs.filter((subject) => !known?.includes(subject)));
}

channel.onmessage = ({ data }) => {
  newestClaim = Math.max(newestClaim, data.since);
  if (!subjects.length) return;
  if (data.since) hearLeader(data);
  else if (link) hearFollower(data);
  else if (data.isVacant) leadAfter(0);
};

document.addEventListener("visibilitychange", () => document.hidden || lead());
