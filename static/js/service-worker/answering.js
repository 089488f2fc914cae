// What a page or a post is answered with. No live page is ever stored.
import { keptKit } from "../device/kit.js";
import { isBusy } from "../patience.js";
import { keptCopy } from "./gathering.js";
import { STAND_IN, tellPages } from "./stocking.js";

const { site } = self;
const SLOW_MS = 4000;
// What a proxy answers while the site behind it is down.
const isDown = (response) => !response || ([502, 503, 504].includes(response.status) && !isBusy(response));

let isAfterPost = false;

async function fromKit(address) {
  const kit = await keptKit();
  return kit && keptCopy(address, kit.name);
}

async function standIn() {
  return (await fromKit(site.pages.unreachable)) ?? keptCopy(site.pages.unreachable, STAND_IN);
}

/** No content leaves the page as it is, with what was typed and the key that makes a retry safe. */
async function stayOnTheForm(request, news = "unsent") {
  // This is Back, to a post that the browser will not send again unasked.
  if (request.cache === "only-if-cached") return Response.redirect(request.url, 303);
  await tellPages(news);
  return new Response(null, { status: 204 });
}

export async function answerPost(request, { pathname }) {
  const response = await fetch(request).catch(() => null);
  if (!response || (pathname === site.playBots && isDown(response))) return stayOnTheForm(request);
  // A full site's page sends the form again by itself, unless it may not hold it.
  const reason = response.headers.get("X-Unsent");
  if (reason) return stayOnTheForm(request, { unsent: decodeURIComponent(reason) });
  isAfterPost = response.type === "opaqueredirect";
  return response;
}

async function marked(page, trouble) {
  const html = (await page.text()).replace("<html", `<html data-trouble="${trouble}"`);
  const headers = [...page.headers].filter(([name]) => !["content-encoding", "content-length"].includes(name));
  return new Response(html, { headers });
}

async function homeOrOfflineHome(request, isPatient) {
  const tooLate = new Promise((resolve) => isPatient || setTimeout(resolve, SLOW_MS, "slow"));
  const asked = fetch(request).catch(() => null);
  const offlineHome = await fromKit(site.pages.offline);
  if (!offlineHome) return orStandIn(await asked, isDown);
  // A line can also die between the headers and the rest.
  const whole = asked.then((response) => response?.clone().blob().then(() => response)).catch(() => null);
  const response = await Promise.race([whole, tooLate]);
  if (response === "slow") return marked(offlineHome, "slow");
  return isDown(response) ? marked(offlineHome, "down") : response;
}

async function orStandIn(response, isUseless) {
  return (isUseless(response) && (await standIn())) || response || Response.error();
}

export async function answerPage(request, { pathname, searchParams }) {
  // `?wait` asks for the live page however long it takes. One that follows a post tells what became of it.
  const isPatient = searchParams.has("wait") || isAfterPost;
  isAfterPost = false;
  if (site.homes.includes(pathname)) return homeOrOfflineHome(request, isPatient);
  const kept = Object.values(site.pages).includes(pathname) && (await fromKit(pathname));
  if (kept) return kept;
  // Elsewhere a 503 may be the site's own answer, as a health check's is.
  const isUseless = pathname.startsWith("/r/") ? isDown : (response) => !response || response.status === 502;
  return orStandIn(await fetch(request).catch(() => null), isUseless);
}
