// "Tick who came": finds names as they are typed, and keeps the ticks that a search hides.
import { announce } from "../table/announcer.js";

const SPEAK_AFTER_MS = 600;
const byId = (id) => document.getElementById(id);

function listen(form, find) {
  const folding = JSON.parse(find.dataset.folding);
  const folded = (text) => [...text.normalize("NFKC").toLowerCase()].map((letter) => folding[letter] ?? letter).join("");
  const rows = [...form.querySelectorAll("li")].map((row) => ({ row, names: folded(row.dataset.names), box: row.querySelector("input") }));
  const free = rows.filter(({ box }) => !box.disabled);
  const shown = () => rows.filter(({ row }) => !row.hidden);
  let timer;

  function count() {
    const ticked = free.filter(({ box }) => box.checked).length;
    byId("tick-count").textContent = ticked ? `(${ticked})` : "";
    return ticked;
  }

  function filter() {
    const words = folded(find.value).split(" ");
    for (const { row, names } of rows) row.hidden = !words.every((word) => names.includes(word));
    byId("nobody").hidden = shown().length > 0;
  }

  function tick(which, isTicked) {
    for (const { box } of free.filter(which)) box.checked = isTicked;
    announce(`${form.dataset.ticked} ${count()}`);
  }

  find.addEventListener("input", () => {
    filter();
    clearTimeout(timer);
    timer = setTimeout(() => announce(`${form.dataset.found} ${shown().length}`), SPEAK_AFTER_MS);
  });
  // At the door: a few letters, Enter, and the box is ready for the next person.
  find.addEventListener("keydown", ({ key, isComposing }) => {
    const [only, another] = shown();
    if (key !== "Enter" || isComposing || !only || another || only.box.disabled) return;
    clearTimeout(timer);
    only.box.checked = true;
    announce(`${only.row.querySelector("bdi").textContent}. ${form.dataset.ticked} ${count()}`);
    find.value = "";
    filter();
  });
  byId("tick-last")?.addEventListener("click", () => tick(({ box }) => "last" in box.dataset, true));
  byId("tick-all").addEventListener("click", () => tick(({ row }) => !row.hidden, true));
  byId("tick-none").addEventListener("click", () => tick(() => true, false));
  form.addEventListener("change", count);
  // The server reads at most 1,000 fields.
  form.addEventListener("formdata", ({ formData }) => formData.set("who", formData.getAll("who").join(",")));
  addEventListener("pageshow", () => {
    count();
    filter();
  });
  byId("tick-tools").hidden = false;
  byId("finding").hidden = false;
  count();
}

if (byId("ticks")) listen(byId("ticks"), byId("find"));
