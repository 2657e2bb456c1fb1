// The sound of a turn. Browsers allow it only after a tap, which has to wake it first.

const audio = new AudioContext();

export function wake() {
  audio.resume();
}

export function chime(frequencies) {
  frequencies.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start + 0.05, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}
