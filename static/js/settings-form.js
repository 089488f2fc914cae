// The settings form: the device's voices, the test buttons, and a preview of the look.
import { showLook } from "./look.js";
import { playSound } from "./sounds.js";
import { canSpeak, hush, speak, suitableVoices } from "./speech.js";

const form = () => document.getElementById("settings");

function listVoices() {
  const choice = form()?.elements.voice;
  if (!choice) return;
  const offered = new Set([...choice.options].map((option) => option.value));
  for (const { name } of suitableVoices()) {
    if (!offered.has(name)) choice.add(new Option(name, name));
  }
}

async function testSpeech({ target }) {
  const fields = form().elements;
  const problem = document.getElementById("speech-problem");
  problem.textContent = "";
  hush();
  const how = { speed: fields.speech_speed.value, voice: fields.voice.value };
  if (!(await speak(target.dataset.sample, how))) problem.textContent = target.dataset.failure;
  else if (!suitableVoices().length && speechSynthesis.getVoices().length) problem.textContent = target.dataset.noVoice;
}

function showFigure(slider) {
  const figure = document.createElement("span");
  figure.ariaHidden = "true";
  slider.after(figure);
  const show = () => slider.setAttribute("aria-valuetext", (figure.textContent = `${slider.value}%`));
  slider.addEventListener("input", show);
  show();
}

export function listenToForm() {
  listVoices();
  if (canSpeak) speechSynthesis.onvoiceschanged = listVoices;
  document.getElementById("test-speech").addEventListener("click", testSpeech);
  document.getElementById("test-sound").addEventListener("click", () => {
    playSound("turn", () => Number(form().elements.volume.value));
  });
  form().querySelectorAll("[type=range]").forEach(showFigure);
  form().addEventListener("change", () => showLook(Object.fromEntries(new FormData(form()))));
}
