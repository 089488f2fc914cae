// Soft sounds, synthesised so that there is nothing to download. A note is [hertz, start, length].
import { onEachGesture } from "./gestures.js";

const TUNES = {
  card: [[190, 0, 0.07]],
  deal: [0, 1, 2, 3, 4, 5].map((n) => [200 + n * 14, n * 0.07, 0.05]),
  tochoo: [[150, 0, 0.16], [98, 0.13, 0.3]],
  away: [[523, 0, 0.14], [659, 0.1, 0.14], [784, 0.2, 0.3]],
  end: [[587, 0.3, 0.2], [494, 0.48, 0.2], [392, 0.66, 0.45]],
  turn: [[660, 0.12, 0.14], [880, 0.24, 0.28]],
  warning: [[988, 0, 0.09], [988, 0.18, 0.09]],
  chat: [[740, 0, 0.08]],
};

const LATEST_MS = 500;

let audio;

/** `volume` gives a percentage. Browsers allow sound only after a tap or a key. */
export function playSound(name, volume) {
  if (!volume() || navigator.userActivation?.hasBeenActive === false) return;
  // Sounds that waited for a call to end would all come at once, and mean nothing.
  const dueAt = performance.now();
  wake().then(() => performance.now() - dueAt < LATEST_MS && play(TUNES[name], volume()));
}

/** After a call or a locked screen, iOS leaves it "interrupted" and not "suspended". */
async function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume().catch(() => {});
}

function play(tune, volume) {
  for (const [hertz, start, length] of tune) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const gain = new GainNode(audio, { gain: 0 });
    gain.gain.setValueAtTime(0, at);
    gain.gain.linearRampToValueAtTime((volume / 100) * 0.35, at + 0.01);
    gain.gain.exponentialRampToValueAtTime(0.0001, at + length);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

onEachGesture(wake);
