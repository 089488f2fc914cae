// Decides what the caches hold: the kit, and until there is one, the page that stands in for any other.
import { keptKit, labelKit } from "../device/kit.js";
import { fetchWhole, gather } from "./gathering.js";

const { site } = self;
const KITS = "getaway-kit-";
export const STAND_IN = `getaway-stand-in-${site.version}`;

export const windows = () => self.clients.matchAll({ includeUncontrolled: true });
export const pathOf = ({ url }) => new URL(url).pathname;

export async function tellPages(news) {
  for (const page of await windows()) page.postMessage(news);
}

// A request must be claimed at once or not at all. Only on a first visit is it safe to leave some to the browser.
let standInOnly = null;
export const mayBeKept = (address) => standInOnly?.has(address) ?? true;

export async function takeStock() {
  try {
    const addresses = new Set((await (await caches.open(STAND_IN)).keys()).map(pathOf));
    standInOnly = (await caches.keys()).some((name) => name.startsWith(KITS)) ? null : addresses;
  } catch {
    standInOnly = null;
  }
}

async function drop(isUnwanted) {
  for (const name of await caches.keys()) if (isUnwanted(name)) await caches.delete(name);
}

/** It is asked for with the cookies only so as to be in the reader's language. */
export async function keepStandIn() {
  if (!(await keptKit())) await gather(STAND_IN, [site.pages.unreachable], fetchWhole);
}

export const dropOtherStandIns = () => drop((name) => name !== STAND_IN && !/^getaway-(kit|shelf)/.test(name));

/** With no cookie, the site cannot put anything private in it. */
async function fetchPage(address, { version, language }, signal) {
  const response = await fetchWhole(address, signal, { credentials: "omit", cache: "no-store", headers: { "Accept-Language": language } });
  const [root] = /<html[^>]*>/.exec(await response.clone().text());
  if (root.includes(`data-version="${version}"`) && root.includes(`lang="${language}"`)) return response;
  throw new Error(`${address} is not of version ${version} in ${language}`);
}

/** Makes the kit that of the site's present version. If this fails, the old one stays as it was. */
export async function renewKit({ version, language }, signal) {
  const old = await keptKit();
  if (old?.language === language && old.version === version) return;
  // The page that asked may itself be out of date.
  version = await (await fetchWhole(site.versionAt, signal)).text();
  const kit = { name: `${KITS}${version}-${language}`, version, language };
  if (kit.name === old?.name) return;
  // An open table may yet ask for a file of the kit that it came from.
  if (!(await windows()).some((page) => pathOf(page) === site.pages.offline_table)) {
    await drop((name) => name.startsWith(KITS) && name !== old?.name && name !== kit.name);
  }
  try {
    kit.size = await gather(kit.name, Object.values(site.pages), (address) => fetchPage(address, kit, signal), signal);
    await labelKit(kit);
  } catch (error) {
    // Half a kit must not take the room that a game needs.
    if (error.name === "QuotaExceededError") await caches.delete(kit.name).then(() => tellPages("full"));
    throw error;
  }
  await takeStock();
  await tellPages("kept");
}
