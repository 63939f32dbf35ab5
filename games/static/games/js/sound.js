// A few synthesised notes, for players who have turned sound on.

const PENTATONIC = [0, 2, 4, 7, 9];
const enabled = "sound" in document.getElementById("table").dataset;
let audio;

function note(hertz, { length = 0.18, delay = 0, type = "sine" } = {}) {
  if (!enabled) return;
  audio ??= new AudioContext();
  const start = audio.currentTime + delay;
  const oscillator = new OscillatorNode(audio, { frequency: hertz, type });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.12, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  oscillator.connect(volume).connect(audio.destination);
  oscillator.start(start);
  oscillator.stop(start + length);
}

const scale = (step) => 392 * 2 ** (Math.floor(step / 5) + PENTATONIC[step % 5] / 12);

export const tap = () => note(190, { length: 0.05, type: "triangle" });
export const refusal = () => note(110, { type: "triangle" });
/** The pitch climbs with the streak. */
export const score = (streak) => note(scale(Math.min(streak, 12)));

export function win() {
  [0, 2, 3, 5, 7, 8, 10].forEach((step, beat) => note(scale(step), { delay: beat / 9, length: 0.5 }));
}
