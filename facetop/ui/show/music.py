"""The party's background music: loops that are synthesised, as the sound effects are."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from facetop.ui.show.tunes import BELL, NOISE, RATE_HZ, REED, Note, synthesised

if TYPE_CHECKING:
    import numpy as np

_MIDDLE_C_HZ = 261.63
_EIGHTHS_A_BAR = 8
_MAJOR, _MINOR = (0, 4, 7, 12, 16), (0, 3, 7, 12, 15)
# Each chord's root, in semitones from middle C, and its notes above that root.
_CHORDS = {"C": (0, _MAJOR), "F": (-7, _MAJOR), "G": (-5, _MAJOR), "Am": (-3, _MINOR), "Dm": (2, _MINOR)}


class Loop(NamedTuple):
    """A piece of music.

    Attributes:
        chords: One for each bar.
        figures: The tune, a bar at a time and over and over. Each digit is a note of the bar's chord that
            lasts an eighth, and each dot a silence.
    """

    beats_a_minute: float
    chords: str
    figures: str


LOOPS = {
    "lobby": Loop(96, "C Am F G C Am Dm G", "2..3.2.. 1.2...0. .1.2.3.. 2.1.0..."),
    "round": Loop(132, "C C F G C Am F G Am Am F F Dm G C G", "0.12.3.2 4.3.2..1 0.12.321 2.2.3..."),
    "suspense": Loop(112, "Am Am Dm Am Am F G G", "0.0.1.0. 2...1... 0.0.1.2. 3...2.1."),
}


def _pitch_hz(semitones: int) -> float:
    return _MIDDLE_C_HZ * 2 ** (semitones / 12)


@cache
def loop_samples(name: str) -> "np.ndarray":
    """One turn of the loop `name`, as mono samples whose end joins their start."""
    loop, notes = LOOPS[name], []
    eighth_s, chords, figures = 30 / loop.beats_a_minute, loop.chords.split(), loop.figures.split()
    for bar, chord in enumerate(chords):
        root, above = _CHORDS[chord]
        for eighth, sign in enumerate(figures[bar % len(figures)]):
            at_s = (bar * _EIGHTHS_A_BAR + eighth) * eighth_s
            if sign != ".":
                notes.append(Note(at_s, eighth_s, _pitch_hz(root + above[int(sign)]), BELL, level=0.7))
            if eighth % 2:
                notes.append(Note(at_s, 0.03, 9000, NOISE, level=0.15))
            else:
                bass = root - 12 - (5 if eighth % 4 else 0)
                notes.append(Note(at_s, 1.3 * eighth_s, _pitch_hz(bass), REED, level=0.6))
    wave = synthesised(notes)
    wave.resize(round(len(chords) * _EIGHTHS_A_BAR * eighth_s * RATE_HZ), refcheck=False)
    return wave
