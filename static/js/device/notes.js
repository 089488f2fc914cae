// Small things that the browser keeps. It may refuse them, or be full.

export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

/** Null removes it. False if the browser refused. */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The server sets this cookie when someone signs out, and it stays until their things have gone. */
export const signedOutKey = () => document.cookie.match(/(?:^|;\s)signed_out=(\w+)/)?.[1];

let isReloading = false;

/** One change of person writes many notes, and each would start the reload again. */
export function reloadOnce() {
  if (!isReloading) location.reload();
  isReloading = true;
}

/** The service worker marks the offline home when it stands in for the live one. */
export const isFromKit = () => location.pathname.startsWith("/offline/") || "trouble" in document.documentElement.dataset;
