// Soft sounds, synthesised so that there is nothing to download.
// A note is [hertz, start, length], and a drum also has the pitch that it falls to.
import { onEachGesture } from "./gestures.js";

const TUNES = {
  card: [[190, 0, 0.07]],
  deal: [0, 1, 2, 3, 4, 5].map((n) => [200 + n * 14, n * 0.07, 0.05]),
  // A dhol's roll and its deep stroke, with overtones that a phone's speaker can give.
  tochoo: [[420, 0, 0.08, 260], [420, 0.1, 0.08, 260], [190, 0.24, 0.55, 60], [466, 0.24, 0.4, 233], [330, 0.24, 0.4, 165]],
  away: [[523, 0.2, 0.14], [587, 0.29, 0.14], [659, 0.38, 0.14], [784, 0.47, 0.16], [1047, 0.6, 0.7], [659, 0.6, 0.7]],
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
  for (const [hertz, start, length, fallsTo] of tune) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const gain = new GainNode(audio, { gain: 0 });
    gain.gain.setValueAtTime(0, at);
    gain.gain.linearRampToValueAtTime((volume / 100) * 0.35, at + 0.01);
    gain.gain.exponentialRampToValueAtTime(0.0001, at + length);
    if (fallsTo) tone.frequency.setValueAtTime(hertz, at).exponentialRampToValueAtTime(fallsTo, at + length);
    tone.connect(gain).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

onEachGesture(wake);
