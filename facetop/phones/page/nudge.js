// Getting a guest's attention. An iPhone cannot vibrate from a page, so there is a chime and a glow too.
const GLOW_MS = 900;
const CHIME_HZ = [660, 880];
let audio = null;

// A page may make sound, or keep the screen on, only after a tap. Over plain HTTP few browsers allow the second.
addEventListener("click", () => {
  // An iPhone's silent switch mutes a page's sounds, unless the page says that they are media.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  const Context = window.AudioContext || window.webkitAudioContext;
  audio = audio || (Context && new Context());
  audio?.resume().catch(() => {});
  navigator.wakeLock?.request("screen").catch(() => {});
});

function chime() {
  for (const [n, pitch] of CHIME_HZ.entries()) {
    const [tone, level, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + 0.1 * n];
    tone.frequency.value = pitch;
    level.gain.setValueAtTime(0.15, at);
    level.gain.linearRampToValueAtTime(0, at + 0.15);
    tone.connect(level).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.15);
  }
}

export function nudge() {
  document.body.classList.add("called");
  setTimeout(() => document.body.classList.remove("called"), GLOW_MS);
  if (!audio) return;
  if (navigator.vibrate) navigator.vibrate(60);
  else chime();
}
