// Built-in speech, for people who play by ear without a screen reader.

export const canSpeak = "speechSynthesis" in window;

/** Resolves to whether it was spoken. `speed` is a percentage. */
export function speak(text, { speed, voice }) {
  if (!canSpeak) return Promise.resolve(false);
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  utterance.rate = speed / 100;
  utterance.voice = speechSynthesis.getVoices().find(({ name }) => name === voice) ?? null;
  return new Promise((resolve) => {
    utterance.onend = () => resolve(true);
    utterance.onerror = ({ error }) => resolve(error === "interrupted" || error === "canceled");
    // Some engines never report the end; this keeps a queue from waiting for ever.
    setTimeout(() => resolve(true), 2000 + (text.length * 15000) / speed);
    speechSynthesis.speak(utterance);
  });
}

export function hush() {
  if (canSpeak) speechSynthesis.cancel();
}
