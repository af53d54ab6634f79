"""The loudspeaker: effects, the voice, music and a gliding tone, mixed. With no device the app is silent."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from facetop.ui.show.music import loop_samples
from facetop.ui.show.tunes import PEAK, RATE_HZ, TUNES, samples

if TYPE_CHECKING:
    import numpy as np

# 23 ms: the tone follows a face without a lag that can be heard.
BLOCK = 1024
# After this much silence the device is let go. The next sound looks for speakers afresh.
IDLE_S = 1.0
# A tone that nobody steers for this long stops, so that none outlives its screen.
TONE_LEASE_S = 0.6
# Two octaves, from 0 to 1.
TONE_LOW_HZ, TONE_HIGH_HZ = 220.0, 880.0
_TONE_LEVEL = 0.4 * PEAK
# Of effects that pile up, only the newest are heard.
_MOST_AT_ONCE = 6
# The share of its level that music keeps under the voice, and by how much its level may change in a block.
_DUCKED, _FADE = 0.35, 0.06


class Mixer:
    """An audio mixer of effects, speech, music and a tone. One thread may add while another takes blocks.

    Attributes:
        music: The key of `music.LOOPS` that is to play, or None.
        music_level: Its gain, from 0 to 1.
    """

    def __init__(self) -> None:
        self.music: str | None = None
        self.music_level = 1.0
        self._looping: str | None = None
        self._loop_at, self._loop_gain = 0, 0.0
        self._new: deque[tuple[bool, Callable[[], np.ndarray]]] = deque(maxlen=_MOST_AT_ONCE)
        self._playing: list[tuple[bool, np.ndarray]] = []
        self._tone: tuple[float, float] | None = None
        self._pitch_hz, self._level, self._angle = TONE_LOW_HZ, 0.0, 0.0

    @property
    def busy(self) -> bool:
        """Whether there is anything left to play."""
        return bool(
            self._new or self._playing or self._tone or self._level or self._loop_gain or self._music_due
        )

    @property
    def _music_due(self) -> str | None:
        return self.music if self.music_level else None

    def add(self, make: Callable[[], "np.ndarray"], speech: bool = False) -> None:
        """Queue a sound.

        `make` gives its samples, on the thread that plays them. Speech cuts earlier speech short.
        """
        self._new.append((speech, make))

    def steer_tone(self, value: float | None) -> None:
        """Set the tone's pitch, from 0 to 1, for the next moment. None stops it."""
        self._tone = None if value is None else (min(max(value, 0.0), 1.0), TONE_LEASE_S)

    def clear(self) -> None:
        """Drop all that is playing or queued."""
        self._new.clear()
        self._playing, self._tone, self._level = [], None, 0.0
        self.music, self._loop_gain = None, 0.0

    def block(self) -> "np.ndarray":
        """The next `BLOCK` samples, between -1 and 1."""
        import numpy as np

        while self._new:
            speech, make = self._new.popleft()
            kept = [sound for sound in self._playing if not (speech and sound[0])]
            self._playing = [*kept, (speech, make())][-_MOST_AT_ONCE:]
        mixed = self._music_block()
        for _, wave in self._playing:
            mixed[: len(wave)] += wave[:BLOCK]
        self._playing = [(speech, wave[BLOCK:]) for speech, wave in self._playing if len(wave) > BLOCK]
        pitch_hz, level = self._pitch_hz, 0.0
        if tone := self._tone:
            value, left_s = tone
            pitch_hz, level = TONE_LOW_HZ * (TONE_HIGH_HZ / TONE_LOW_HZ) ** value, _TONE_LEVEL
            if self._tone is tone:
                self._tone = (value, left_s - BLOCK / RATE_HZ) if left_s > 0 else None
        if level or self._level:
            # Pitch and level glide through the block: a step would click.
            pitch_hz = (pitch_hz + self._pitch_hz) / 2
            angle = (
                self._angle + np.cumsum(np.linspace(self._pitch_hz, pitch_hz, BLOCK)) * 2 * np.pi / RATE_HZ
            )
            mixed += np.sin(angle) * np.linspace(self._level, level, BLOCK)
            self._pitch_hz, self._level, self._angle = pitch_hz, level, angle[-1] % (2 * np.pi)
        return mixed.clip(-1, 1)

    def _music_block(self) -> "np.ndarray":
        """One loop fades out before the next begins."""
        import numpy as np

        before, due = self._loop_gain, self._music_due
        if not before and self._looping != due:
            self._looping, self._loop_at = due, 0
        if not self._looping:
            return np.zeros(BLOCK, np.float32)
        speaking = any(speech for speech, _ in self._playing)
        wanted = self.music_level * (_DUCKED if speaking else 1) if self._looping == due else 0
        self._loop_gain = min(max(wanted, before - _FADE), before + _FADE)
        self._loop_at += BLOCK
        wave = loop_samples(self._looping).take(np.arange(self._loop_at - BLOCK, self._loop_at), mode="wrap")
        return wave * np.linspace(before, self._loop_gain, BLOCK, dtype=np.float32)


class Sounds:
    """The loudspeaker: plays effects, speech, music and a tone on its own thread. `volume` is from 0 to 1."""

    def __init__(self, muted: bool = False, volume: float = 1.0) -> None:
        self.muted, self.volume = muted, volume
        self._mixer = Mixer()
        self._available = True
        self._wanted = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def audible(self) -> bool:
        """False when muted, turned right down, or found to have no sound library."""
        return self._available and not self.muted and self.volume > 0

    def play(self, name: str) -> None:
        """Play the sound effect `name`. Raises KeyError if it is not in `tunes.TUNES`, even when muted."""
        if name not in TUNES:
            raise KeyError(name)
        if self.audible:
            self._mixer.add(lambda: samples(name))
            self._wake()

    def speak(self, pcm: bytes, rate_hz: int) -> None:
        """Play mono little-endian 16-bit speech, in place of any that is still playing."""

        def resampled() -> "np.ndarray":
            import numpy as np

            wave = np.append(np.frombuffer(pcm, "<i2", len(pcm) // 2), 0) / 32768
            return np.interp(np.arange(0, len(wave), rate_hz / RATE_HZ), np.arange(len(wave)), wave) * 0.7

        if self.audible:
            self._mixer.add(resampled, speech=True)
            self._wake()

    def tone(self, value: float | None) -> None:
        """Play a feedback tone whose pitch rises as `value` goes from 0 to 1.

        Call it at every frame. None stops it.
        """
        if value is None or not self.audible:
            self._mixer.steer_tone(None)
        else:
            self._mixer.steer_tone(value)
            self._wake()

    def music(self, name: str | None, volume: float) -> None:
        """Loop the music `name`, a key of `music.LOOPS`, at a volume from 0 to 1. None stops it."""
        self._mixer.music, self._mixer.music_level = name if self.audible else None, volume**2
        if self._mixer.music:
            self._wake()

    def close(self) -> None:
        """Stop the sound thread and wait for it, since PortAudio must not shut down under an open stream."""
        self._available = False
        self._wanted.set()
        if self._thread:
            self._thread.join(1)

    def _wake(self) -> None:
        self._wanted.set()
        if not self._thread:
            self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
            self._thread.start()

    def _run(self) -> None:
        try:
            import sounddevice
        except Exception:  # OSError without PortAudio; its own error class when it cannot start.
            self._available = False
            return
        while self._wanted.wait() and self._available:
            self._wanted.clear()
            if not self._mixer.busy:
                continue
            try:
                _list_devices_again(sounddevice)
                self._stream(sounddevice)
            except sounddevice.PortAudioError:  # No device just now; one may be plugged in later.
                self._mixer.clear()
                time.sleep(IDLE_S / 4)

    def _stream(self, sounddevice: Any) -> None:
        # PortAudio's "high" is 180 ms on Windows, and its "low" 90. Elsewhere "low" holds less than a block.
        latency = "low" if sys.platform == "win32" else "high"
        with sounddevice.RawOutputStream(
            RATE_HZ, BLOCK, channels=1, dtype="int16", latency=latency
        ) as stream:
            idle_s = 0.0
            while idle_s < IDLE_S and self._available:
                if self.muted:
                    self._mixer.clear()
                idle_s = 0.0 if self._mixer.busy else idle_s + BLOCK / RATE_HZ
                # Squared, because the ear hears ratios.
                stream.write((self._mixer.block() * self.volume**2 * 32767).astype("int16").tobytes())


def _list_devices_again(sounddevice: Any) -> None:
    """PortAudio lists devices only as it starts, and sounddevice has no public way to restart it."""
    if hasattr(sounddevice, "_terminate") and hasattr(sounddevice, "_initialize"):
        if getattr(sounddevice, "_initialized", 1):
            sounddevice._terminate()
        sounddevice._initialize()
