// The settings page: the device's voices, the test buttons, and a preview of the look.
import { playSound } from "./sounds.js";
import { canSpeak, hush, speak, suitableVoices } from "./speech.js";

const form = document.getElementById("settings");
const fields = form.elements;

function listVoices() {
  const offered = new Set([...fields.voice.options].map((option) => option.value));
  for (const { name } of suitableVoices()) {
    if (!offered.has(name)) fields.voice.add(new Option(name, name));
  }
}

if (canSpeak) {
  listVoices();
  speechSynthesis.addEventListener("voiceschanged", listVoices);
}

document.getElementById("test-speech").addEventListener("click", async ({ target }) => {
  const problem = document.getElementById("speech-problem");
  problem.textContent = "";
  hush();
  const how = { speed: fields.speech_speed.value, voice: fields.voice.value };
  if (!(await speak(target.dataset.sample, how))) problem.textContent = target.dataset.failure;
  else if (!suitableVoices().length && speechSynthesis.getVoices().length) problem.textContent = target.dataset.noVoice;
});

document.getElementById("test-sound").addEventListener("click", () => {
  playSound("turn", Number(fields.volume.value));
});

for (const slider of form.querySelectorAll("[type=range]")) {
  const figure = document.createElement("span");
  figure.ariaHidden = "true";
  slider.after(figure);
  const show = () => slider.setAttribute("aria-valuetext", (figure.textContent = `${slider.value}%`));
  slider.addEventListener("input", show);
  show();
}

form.addEventListener("change", () => {
  const page = document.documentElement;
  page.dataset.theme = fields.theme.value;
  page.dataset.cardSize = fields.card_size.value;
  page.toggleAttribute("data-four-colours", fields.four_colours.checked);
});
