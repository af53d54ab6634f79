"""Short synthesised sounds. Without an audio device or PortAudio the app is simply silent."""

import math
import threading
from array import array
from functools import cache

RATE_HZ = 44_100
VOLUME = 0.25
# Each sound is a row of (pitch in Hz, length in seconds).
TUNES: dict[str, tuple[tuple[int, float], ...]] = {
    "tick": ((880, 0.05),),
    "go": ((523, 0.08), (784, 0.16)),
    "buzz": ((330, 0.06), (440, 0.12)),
    "snap": ((1568, 0.03), (1175, 0.05)),
    "right": ((659, 0.08), (784, 0.08), (1047, 0.2)),
    "wrong": ((233, 0.14), (175, 0.26)),
    "win": ((523, 0.11), (659, 0.11), (784, 0.11), (1047, 0.2), (784, 0.1), (1047, 0.4)),
}


@cache
def samples(name: str) -> bytes:
    """The sound as mono 16-bit samples."""
    wave = array("h")
    for pitch_hz, length_s in TUNES[name]:
        count = int(length_s * RATE_HZ)
        for n in range(count):
            # A quick rise and a fade to nothing, or each note would click.
            level = VOLUME * min(1, n / 200) * (1 - n / count)
            angle = math.tau * pitch_hz * n / RATE_HZ
            wave.append(int(32767 * level * (0.75 * math.sin(angle) + 0.25 * math.sin(2 * angle))))
    return wave.tobytes()


class Sounds:
    def __init__(self, muted: bool = False) -> None:
        self.muted = muted
        self._available = True
        self._speaker = threading.Lock()
        self._newest = ""

    def play(self, name: str) -> None:
        """Play one of TUNES without waiting. Of sounds that pile up, only the newest is heard."""
        if name not in TUNES:
            raise KeyError(name)
        if self._available and not self.muted:
            self._newest = name
            threading.Thread(target=self._play, name="facetop-sound", daemon=True).start()

    def close(self) -> None:
        """Let the last sound end: PortAudio must not be shut down under a stream."""
        self._available = False
        if self._speaker.acquire(timeout=1):
            self._speaker.release()

    def _play(self) -> None:
        with self._speaker:
            name, self._newest = self._newest, ""
            if not name or not self._available:
                return
            try:
                import sounddevice
            except Exception:  # OSError without PortAudio; its own error class when it cannot start.
                self._available = False
                return
            try:
                with sounddevice.RawOutputStream(RATE_HZ, channels=1, dtype="int16") as stream:
                    stream.write(samples(name))
            except sounddevice.PortAudioError:
                return  # No device just now; headphones may come back.
