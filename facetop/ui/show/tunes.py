"""The sound effects, synthesised, so that none is downloaded or borrowed."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np

RATE_HZ = 44_100
# Of full scale. It leaves room for the voice on top of a chord.
PEAK = 0.3
# The strength of each harmonic. No harmonics at all is noise.
BELL, REED, BRASS, NOISE = (1, 0.3, 0.1), (1, 0, 0.33, 0, 0.2), (1, 0.7, 0.5, 0.35, 0.2, 0.1), ()


class Note(NamedTuple):
    """One synthesised note of a sound effect."""

    at_s: float
    length_s: float
    # For noise, the pitch above which it is dulled.
    pitch_hz: float
    timbre: tuple[float, ...] = BELL
    # The pitch at the note's end, over that at its start.
    glide: float = 1.0
    level: float = 1.0


def _run(step_s: float, last_s: float, *pitches_hz: float, timbre: tuple[float, ...] = BELL) -> list[Note]:
    """Notes one after another, of which the last rings on."""
    last = len(pitches_hz) - 1
    return [
        Note(n * step_s, last_s if n == last else 1.4 * step_s, pitch_hz, timbre)
        for n, pitch_hz in enumerate(pitches_hz)
    ]


TUNES: dict[str, list[Note]] = {
    "tick": [Note(0, 0.09, 880)],
    "go": _run(0.08, 0.25, 523, 784, 1047, timbre=REED),
    "buzz": _run(0.06, 0.14, 330, 440, timbre=REED),
    "snap": [Note(0, 0.04, 9000, NOISE), Note(0.07, 0.08, 5000, NOISE)],
    "pop": [Note(0, 0.1, 380, glide=2.6)],
    "whoosh": [Note(n * 0.04, 0.14, 700 + 500 * n, NOISE, level=0.3 + 0.1 * n) for n in range(6)],
    "coin": _run(0.07, 0.35, 988, 1319, timbre=REED),
    "right": _run(0.08, 0.3, 659, 784, 1047),
    "wrong": _run(0.16, 0.3, 233, 175, timbre=REED),
    "whistle": [Note(0, 0.1, 2300), Note(0.13, 0.35, 2300, glide=1.03)],
    "trombone": [*_run(0.26, 0.3, 233, 220, 208, timbre=BRASS), Note(0.8, 0.7, 196, BRASS, 0.9)],
    "drumroll": [Note(n * 0.045, 0.07, 2500, NOISE, level=0.35 + n / 40) for n in range(26)],
    "win": [
        *_run(0.11, 0.2, 392, 523, 659, 784, timbre=BRASS),
        *(Note(0.55, 0.8, pitch_hz, BRASS, level=0.5) for pitch_hz in (523, 659, 784, 1047)),
    ],
}


@cache
def samples(name: str) -> "np.ndarray":
    """Synthesise the sound effect `name` as mono samples at `RATE_HZ`, between -`PEAK` and `PEAK`."""
    return synthesised(TUNES[name])


def synthesised(notes: list[Note]) -> "np.ndarray":
    """These notes as mono samples at `RATE_HZ`, between -`PEAK` and `PEAK`."""
    import numpy as np  # the window is up before NumPy loads

    wave = np.zeros(int(max(note.at_s + note.length_s for note in notes) * RATE_HZ) + 2, np.float32)
    for note in notes:
        count = int(note.length_s * RATE_HZ)
        share = np.linspace(0, 1, count)
        if note.timbre:
            angle = np.cumsum(2 * np.pi * note.pitch_hz * note.glide**share / RATE_HZ)
            sound = np.sum([level * np.sin(n * angle) for n, level in enumerate(note.timbre, 1)], axis=0)
        else:
            hiss = np.random.default_rng(count).uniform(-1, 1, count)
            sound = np.convolve(hiss, np.ones(max(1, int(RATE_HZ / note.pitch_hz / 2))), "same")
        # A quick rise and a fade to nothing, or each note would click.
        sound *= np.minimum(1, np.arange(count) / 200) * (1 - share) * note.level / np.abs(sound).max()
        start = int(note.at_s * RATE_HZ)
        wave[start : start + count] += sound
    return wave * np.float32(PEAK / np.abs(wave).max())
