// Draws a result or a tally as a picture, from the words that games/display/sharing.py gives.
import { directionOf, isRightToLeft, leading, paragraph, shrunk, token, widthOf, write } from "./lettering.js";

const WIDTH = 1080;
const MARGIN = 64;
const INNER = WIDTH - 2 * MARGIN;
const PADDING = 36;
const MASTHEAD = 140;
const BAND = 24;
const FOOTER = 96;
const HEADINGS = 76;
const GAP = 20;
const CLOTH = 216;
// The list is a card on the felt, so it has the light theme's colours for everyone.
const CARD = { face: "#fffdf8", line: "#e2d3b6", muted: "#64566c" };

/** From the edge at which the reader's lines start. */
const across = (distance) => (isRightToLeft ? WIDTH - distance : distance);

export function drawPicture(canvas, art, words, picture) {
  const pen = canvas.getContext("2d");
  const cream = token("cream");
  const large = { size: 76, weight: 700, display: true, colour: token("marigold") };
  const title = { size: 36, weight: 600, colour: cream, direction: directionOf(picture.title) };
  const paragraphs = [
    paragraph(pen, picture.title, title, INNER),
    paragraph(pen, picture.headline, large, INNER),
    paragraph(pen, picture.detail, { size: 38, colour: cream }, INNER),
  ];
  const nameSize = picture.rows.length > 8 ? 38 : 44;
  const rowHeight = Math.round(nameSize * (leading + 0.75));
  const listHeight = HEADINGS + picture.rows.length * rowHeight;
  const textHeight = paragraphs.reduce((sum, { lines, step }) => sum + lines.length * step + GAP, 0);
  const needed = MASTHEAD + FOOTER + 2 * BAND + textHeight + listHeight + 5 * GAP + 44;
  Object.assign(canvas, { width: WIDTH, height: Math.max(WIDTH, Math.ceil(needed)) });

  drawCloth(pen, art);
  drawFrame(pen, art, words);
  let y = MASTHEAD + BAND + 44 + (canvas.height - needed) / 2;
  for (const { lines, style, step } of paragraphs) {
    for (const line of lines) {
      write(pen, line, WIDTH / 2, y + step / 2, { ...style, align: "center" }, INNER);
      y += step;
    }
    y += GAP;
  }
  drawList(pen, art, picture, Math.round(y + GAP), { rowHeight, nameSize });
}

function drawCloth(pen, art) {
  const { height } = pen.canvas;
  pen.fillStyle = token("peacock-deep");
  pen.fillRect(0, 0, WIDTH, height);
  for (let y = MASTHEAD + BAND; y < height; y += CLOTH) {
    for (let x = 0; x < WIDTH; x += CLOTH) pen.drawImage(art.cloth, x, y, CLOTH, CLOTH);
  }
}

function drawFrame(pen, art, { brand, ended, months, site }) {
  const foot = pen.canvas.height - FOOTER;
  pen.fillStyle = token("night");
  pen.fillRect(0, 0, WIDTH, MASTHEAD);
  pen.fillRect(0, foot, WIDTH, FOOTER);
  for (let x = -BAND * 1.5; x < WIDTH; x += BAND * 4) {
    for (const y of [MASTHEAD, foot - BAND]) pen.drawImage(art.band, x, y, BAND * 4, BAND);
  }
  const [colour, middle] = [token("cream"), MASTHEAD / 2];
  pen.drawImage(art.mark, across(MARGIN + 42) - 42, middle - 42, 84, 84);
  write(pen, brand, across(MARGIN + 104), middle, { size: 54, weight: 700, display: true, colour });
  const end = new Date(ended);
  const day = `${end.getDate()} ${months[end.getMonth()]} ${end.getFullYear()}`;
  write(pen, day, across(WIDTH - MARGIN), middle, { size: 34, colour, align: "end" }, INNER / 2);
  const address = { size: 34, weight: 600, colour, align: "center", direction: "ltr" };
  write(pen, new URL(site).host, WIDTH / 2, foot + FOOTER / 2, address, INNER);
}

/** It comes last, as it leaves the pen clipped to its corners. */
function drawList(pen, art, { headings, rows }, top, { rowHeight, nameSize }) {
  const height = HEADINGS + rows.length * rowHeight;
  pen.clip(rounded(MARGIN, top, INNER, height, 32));
  pen.fillStyle = CARD.face;
  pen.fillRect(MARGIN, top, INNER, height);
  const small = { size: 30, weight: 600, colour: CARD.muted };
  const middle = top + HEADINGS / 2;
  write(pen, headings[0], across(MARGIN + PADDING), middle, small, INNER / 2);
  write(pen, headings[1], across(WIDTH - MARGIN - PADDING), middle, { ...small, align: "end" }, INNER / 3);
  const columns = { nameSize, ...columnsFor(pen, rows) };
  for (const [index, row] of rows.entries()) {
    const y = top + HEADINGS + index * rowHeight;
    pen.fillStyle = row.lost ? token("madder") : CARD.face;
    pen.fillRect(MARGIN, y, INNER, rowHeight);
    pen.fillStyle = row.lost ? "#ffffff33" : CARD.line;
    pen.fillRect(MARGIN, y, INNER, 2);
    drawRow(pen, art, row, y + rowHeight / 2, columns);
  }
}

/** Where the scores and the ratings end, and their style. */
function columnsFor(pen, rows) {
  const figures = { size: 35, weight: 600, align: "end" };
  const end = WIDTH - MARGIN - PADDING;
  const ratings = Math.max(...rows.map(({ rating }) => (rating ? widthOf(pen, rating, figures) + PADDING : 0)));
  return { figures, scoreEnd: end - ratings, ratingEnd: end };
}

function drawRow(pen, art, row, y, { figures, nameSize, scoreEnd, ratingEnd }) {
  const inks = row.lost ? ["cream", "marigold"] : ["night", "peacock"];
  const [ink, accent] = inks.map(token);
  drawPlace(pen, art, row, across(MARGIN + PADDING + 26), y);
  write(pen, row.score, across(scoreEnd), y, { ...figures, colour: accent });
  write(pen, row.rating, across(ratingEnd), y, { ...figures, colour: ink, direction: "ltr" });

  const start = MARGIN + PADDING + 52 + GAP;
  const tag = { size: 28, weight: 600, colour: row.lost ? ink : CARD.muted };
  const tagWidth = row.tag ? widthOf(pen, row.tag, tag) + GAP : 0;
  const room = scoreEnd - widthOf(pen, row.score, figures) - GAP - tagWidth - start;
  const { name } = row;
  const style = shrunk(pen, [name], { size: nameSize, weight: 700, colour: ink, direction: directionOf(name) }, room);
  write(pen, name, across(start), y, style, room);
  write(pen, row.tag, across(start + Math.min(room, widthOf(pen, name, style)) + GAP * 0.7), y + 4, tag);
}

function drawPlace(pen, art, { place, lost }, x, y) {
  if (!place) return pen.drawImage(art.flower, x - 20, y - 20, 40, 40);
  const isFirst = place === "1";
  pen.fillStyle = isFirst ? token("marigold") : lost ? token("cream") : CARD.line;
  pen.fill(rounded(x - 26, y - 26, 52, 52, 26));
  pen.fillStyle = token("night");
  Object.assign(pen, { font: `700 30px ${token("body-font")}`, textAlign: "center" });
  pen.fillText(place, x, y + 11);
}

// Safari 15 has no roundRect.
function rounded(x, y, width, height, radius) {
  const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  const path = new Path2D();
  path.moveTo(x + radius, y);
  corners.forEach((corner, index) => path.arcTo(...corner, ...corners[(index + 1) % 4], radius));
  return path;
}
