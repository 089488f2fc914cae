// What the scripts of this folder tell the site. games/notifications/views/browser.py answers.
import { csrfToken } from "../csrf.js";
import { fetchPatiently } from "../patience.js";

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

/** It is sent even if the page is being put away. */
export function post(path, fields = {}) {
  const headers = { "X-CSRFToken": csrfToken(document.querySelector("[name=csrfmiddlewaretoken]")?.value) };
  return fetchPatiently(`/notifications/${path}/`, { method: "POST", headers, body: new URLSearchParams(fields), keepalive: true }, true);
}
