// Built-in speech, for people who play by ear without a screen reader.

export const canSpeak = "speechSynthesis" in window;

/** Those that speak the page's language. Android writes "hi_IN" where others write "hi-IN". */
export function suitableVoices() {
  const language = document.documentElement.lang;
  return canSpeak ? speechSynthesis.getVoices().filter(({ lang }) => lang.split(/[-_]/)[0] === language) : [];
}

/** Resolves to whether it was spoken. `speed` is a percentage. */
export function speak(text, { speed, voice }) {
  if (!canSpeak) return Promise.resolve(false);
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  utterance.rate = speed / 100;
  const voices = suitableVoices();
  const nearest = voices.find(({ lang }) => navigator.languages.includes(lang)) ?? voices[0];
  utterance.voice = voices.find(({ name }) => name === voice) ?? voices.find((each) => each.default) ?? nearest ?? null;
  return new Promise((resolve) => {
    utterance.onend = () => resolve(true);
    utterance.onerror = ({ error }) => resolve(error === "interrupted" || error === "canceled");
    // Some engines never report the end; this keeps a queue from waiting for ever.
    setTimeout(() => resolve(true), 2000 + (text.length * 15000) / speed);
    speechSynthesis.speak(utterance);
  });
}

let isPrimed = false;

/** iOS ignores speech until some has begun inside a gesture. A touch that scrolled is not one. */
export function primeSpeech({ type, isTrusted }) {
  if (!canSpeak || isPrimed || !isTrusted) return;
  isPrimed = type !== "touchend";
  // After one with no text at all, Chromium on Linux says nothing more.
  speechSynthesis.speak(new SpeechSynthesisUtterance(" "));
}

export function hush() {
  if (canSpeak) speechSynthesis.cancel();
}
