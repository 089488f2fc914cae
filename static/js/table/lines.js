// A part of the page as sentences, as a screen reader would meet it.
const UNSPOKEN = "[aria-hidden=true], [hidden], form, a";
export const tidied = (text) => text.replace(/\s+/g, " ").trim();
export const stopped = (text) => (/[.!?:۔।؟]$/.test(text) ? text : `${text}.`);

/** One for each heading, paragraph and item: some voices stop partway through a long utterance. */
export function linesIn(element) {
  const copy = element.cloneNode(true);
  for (const part of copy.querySelectorAll(UNSPOKEN)) part.remove();
  const lines = [...copy.querySelectorAll("h1, h2, h3, p, li")].map((line) => tidied(line.textContent));
  return lines.filter(Boolean).map(stopped);
}
