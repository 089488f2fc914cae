// Soft sounds, synthesised so that there is nothing to download. A note is [hertz, start, length].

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

let audio;

/** `volume` is a percentage. Browsers allow sound only after a tap or a key. */
export function playSound(name, volume) {
  if (!volume || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  for (const [hertz, start, length] of TUNES[name]) {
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

// iOS lets audio start only inside a gesture.
document.addEventListener("click", () => (audio ??= new AudioContext()).resume(), { once: true });
