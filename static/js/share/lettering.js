// Sets text on a canvas, in the page's language and direction. The browser shapes it.

const page = document.documentElement;
const isEnglish = page.lang === "en";
// A name between its isolates stays on one line, as half of it would lose its direction.
const WORD = /(?:\u2068+[^\u2069]*\u2069|\S)+/gu;

export const token = (name) => getComputedStyle(page).getPropertyValue(`--${name}`).trim();
export const isRightToLeft = page.dir === "rtl";
// An iPhone sets Urdu in Nastaliq, which is tall.
export const leading = { en: 1.25, ur: 1.9 }[page.lang] ?? 1.5;

const SIDES = isRightToLeft ? { start: "right", end: "left" } : { start: "left", end: "right" };

/** That of its first letter outside any name. WebKit's canvas takes no notice of isolates. */
export function directionOf(text) {
  const first = text.replace(/\u2068[^\u2069]*\u2069/gu, "").match(/\p{L}/u)?.[0] ?? "";
  return /[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(first) ? "rtl" : "ltr";
}

function setFont(pen, { size, weight = 400, display = false, direction = page.dir }) {
  pen.font = `${weight} ${size}px ${token(display && isEnglish ? "display-font" : "body-font")}`;
  pen.direction = direction;
}

export function widthOf(pen, text, style) {
  setFont(pen, style);
  return pen.measureText(text).width;
}

/** The style, made smaller if that is what it takes for each of these texts to fit. */
export function shrunk(pen, texts, style, room) {
  const widest = Math.max(...texts.map((text) => widthOf(pen, text, style)));
  return { ...style, size: Math.floor(style.size * Math.max(0.55, Math.min(1, room / widest))) };
}

function broken(pen, words, style, room) {
  const lines = [];
  for (const word of words) {
    const fits = lines.length && widthOf(pen, `${lines.at(-1)} ${word}`, style) <= room;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** As few lines as will do, and as even as they can be. */
export function paragraph(pen, text, wanted, room) {
  const words = text.match(WORD) ?? [];
  const style = shrunk(pen, words, wanted, room);
  let lines = broken(pen, words, style, room);
  for (let narrower = room * 0.95; narrower > room / 2; narrower *= 0.95) {
    const evener = broken(pen, words, style, narrower);
    if (evener.length === lines.length) lines = evener;
  }
  return { lines, style, step: style.size * leading };
}

/** `y` is the middle of the line. What is still wider than `room` is squeezed, and never cut. */
export function write(pen, text, x, y, style, room) {
  setFont(pen, style);
  pen.fillStyle = style.colour;
  pen.textAlign = SIDES[style.align ?? "start"] ?? style.align;
  pen.fillText(text, x, y + style.size * 0.35, room);
}
