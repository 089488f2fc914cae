// Requests to games/offline/views/returning.py. Each throws unless the site itself has answered.
import { csrfToken } from "../csrf.js";

const PATIENCE_MS = 20000;

/** The site has said no. `isFinal` if it would say the same again. */
export class Refusal extends Error {
  constructor(text, status) {
    super(text);
    this.isFinal = status === 413 || status === 422;
  }
}

export function patience() {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), PATIENCE_MS);
  return controller.signal;
}

export async function ask(path, options = {}) {
  // With this header a refusal comes as a sentence, and the request is no visit.
  const headers = { "HX-Request": "true", ...options.headers };
  const response = await fetch(`/offline/${path}`, { ...options, headers, signal: patience() });
  if (response.ok) return response;
  if (response.headers.has("HX-Trigger")) throw new Refusal(await response.text(), response.status);
  throw new Error(`The site answered ${response.status}`);
}

/** `{token, player, former}`, where `player` is null if the site knows nobody here. */
export const whoIsThere = async () => (await ask("player/")).json();

export async function post(path, { token, player }, fields = {}) {
  const body = new FormData();
  body.set("owner", player?.key ?? "");
  for (const [name, value] of Object.entries(fields)) body.set(name, JSON.stringify(value));
  return (await ask(path, { method: "POST", headers: { "X-CSRFToken": csrfToken(token) }, body })).json();
}

/** One tab at a time, or each would become a guest of its own. */
export function becomeGuest() {
  const become = async () => {
    const site = await whoIsThere();
    if (site.player) return site;
    await post("guest/", site);
    return whoIsThere();
  };
  return navigator.locks?.request("becoming-a-guest", { signal: patience() }, become) ?? become();
}
