// How a tab that is not in front calls its player. It draws no frames, so the game cannot.

let /** @type {AudioContext | undefined} */ audio;

/**
 * @param {string | undefined} words
 * @param {number} volume In percent.
 */
export function setCall(words, volume) {
  const title = words ? `${words} · Fourfold` : "Fourfold";
  if (title === document.title) return;
  document.title = title;
  if (words && document.hidden && volume > 0) chime(0.2 * (volume / 100) ** 2);
}

/** @param {number} loudness */
function chime(loudness) {
  audio ??= new AudioContext();
  const [tone, fade] = [new OscillatorNode(audio, { frequency: 784 }), new GainNode(audio, { gain: loudness })];
  fade.gain.setTargetAtTime(0, audio.currentTime, 0.15);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 1);
}
