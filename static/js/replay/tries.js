// What the reader has tried at each mistake. It lasts until the page is left.
const attempts = new Map();

export function attemptAt(seat, move) {
  const key = `${seat}.${move}`;
  if (!attempts.has(key)) attempts.set(key, { tried: [], tell: false });
  return attempts.get(key);
}

export function queryOf({ tried, tell }) {
  return { ...(tried.length > 0 && { tried: tried.join(",") }), ...(tell && { tell: 1 }) };
}
