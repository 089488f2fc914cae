// The Share sheet: fetches the words, draws their pictures, and hands one to the phone or to a file.
import { copyLink } from "../sharing.js";
import { announce } from "../table/announcer.js";
import { byId, isShown, strings } from "../table/page.js";
import { drawPicture } from "./picture.js";
import { fetchPatiently } from "../patience.js";

const PATIENCE_MS = 15000;
const SAID_MS = 6000;
const body = byId("share-body");
let pictures = [];
let asking = null;
let drawnFrom = "";
let unsaying;
let isStyled = false;

const onThePage = () => byId("result").textContent + byId("tally").textContent;
const chosen = () => pictures.find(({ kind }) => kind === body.querySelector(":checked").value);

export async function refreshShare() {
  asking?.abort();
  const request = (asking = new AbortController());
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  drawnFrom = onThePage();
  try {
    const response = await fetchPatiently(body.dataset.url, { signal: request.signal });
    const text = await response.text();
    if (response.ok) await show(text, request);
    else if (request === asking) refuse(response.headers.get("Content-Type") === "text/plain" ? text : strings.failed);
  } catch {
    if (request === asking) refuse(byId("unsent").dataset.text);
  }
  clearTimeout(timer);
}

function refuse(text) {
  body.textContent = text;
  announce(text);
}

/** Every file is made before its button is shown: an iPhone shares only during the tap itself. */
async function show(html, request) {
  const holder = Object.assign(document.createElement("div"), { innerHTML: html });
  const words = JSON.parse(holder.querySelector("script").textContent);
  const images = [...holder.querySelectorAll("[data-art]")];
  await Promise.all([styled(holder.querySelector("link")), ...images.map((image) => image.decode())]);
  const art = Object.fromEntries(images.map((image) => [image.dataset.art, image]));
  const made = [];
  for (const picture of words.pictures) made.push(await withFile(picture, art, words));
  if (request !== asking) return;

  const [kind, focused] = [body.querySelector(":checked")?.value, document.activeElement];
  const hadFocus = body.contains(focused);
  for (const { download } of pictures) URL.revokeObjectURL(download);
  pictures = made.map((picture) => ({ ...picture, download: URL.createObjectURL(picture.file) }));
  body.replaceChildren(holder.querySelector("#sharing"));
  for (const choice of body.querySelectorAll("input")) choice.checked ||= choice.value === kind;
  showChosen();
  showWhetherOutdated();
  if (hadFocus) (byId(focused.id) ?? body.querySelector(":checked")).focus();
}

/** A style sheet that came after its buttons would move them under a finger. */
async function styled(link) {
  if (isStyled) return;
  await new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  isStyled = true;
}

async function withFile(picture, art, words) {
  const canvas = document.createElement("canvas");
  // Only in the page does it take the language, by which a browser chooses its fonts.
  body.append(canvas);
  drawPicture(canvas, art, words, picture);
  canvas.remove();
  const blob = await new Promise((made) => canvas.toBlob(made));
  const name = `getaway-${picture.kind}-${Date.parse(words.ended).toString(36)}.png`;
  const file = new File([blob], name, { type: blob.type });
  // The site's policy lets an image be data, but not a blob.
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((read) => (reader.onload = read));
  return { ...picture, file, src: reader.result, height: canvas.height };
}

function showChosen() {
  const { file, download, src, height, text, link } = chosen();
  const canSend = Boolean(navigator.canShare?.({ files: [file] }));
  Object.assign(byId("share-picture"), { src, height, alt: text });
  Object.assign(byId("share-save"), { href: download, download: file.name });
  byId("share-send").hidden = !canSend;
  byId("share-save").classList.toggle("primary", !canSend);
  byId("share-said").textContent = "";
  const value = `${text}\n\n${link}`;
  Object.assign(byId("share-text"), { value, rows: value.split("\n").length + 2 });
}

function showWhetherOutdated() {
  const note = byId("share-outdated");
  if (note) note.hidden = byId("result-heading") !== null;
}

function say(text) {
  const said = Object.assign(byId("share-said"), { textContent: text });
  clearTimeout(unsaying);
  unsaying = setTimeout(() => (said.textContent = ""), SAID_MS);
  announce(text);
}

async function send() {
  // Given both, WhatsApp on an iPhone sends the text and drops the picture.
  const caption = navigator.vendor.startsWith("Apple") ? {} : { text: byId("share-text").value };
  try {
    await navigator.share({ files: [chosen().file], ...caption });
  } catch ({ name }) {
    // These are the phone's own sheet being closed, and a second tap while it is open.
    if (!["AbortError", "InvalidStateError"].includes(name)) say(byId("share-said").dataset.unshared);
  }
}

body.addEventListener("change", showChosen);
body.addEventListener("click", ({ target }) => {
  if (target.id === "share-send") send();
  if (target.id === "share-copy") copyLink(byId("share-text"), target, () => say(target.dataset.done));
});

// An open sheet keeps its pictures through the next game, and takes up a rating or a newer result.
const watcher = new MutationObserver(() => {
  if (!isShown(body)) return;
  if (byId("result-heading") && onThePage() !== drawnFrom) refreshShare();
  showWhetherOutdated();
});
for (const id of ["result", "tally"]) watcher.observe(byId(id), { subtree: true, childList: true, characterData: true });
