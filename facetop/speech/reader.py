"""Reads lines aloud into memory with the system's voices. It runs as a program of its own.

A speech engine may hang, crash, print, or insist on the main thread, and the window must not mind.
Each line of input is JSON, `[language, text, rank]`. Each line of output is the sample rate and the mono
little-endian 16-bit samples in base 64, or `0` where there is no voice for that language.
"""

import base64
import json
import locale
import os
import re
import sys
import tempfile
import threading
from functools import cache
from pathlib import Path
from typing import NamedTuple

import soundfile

WORDS_A_MINUTE = 175
_PATIENCE_S = 5.0
# A Mac's voice ids tell their quality. Best first.
_GOOD = (r"[.-]premium\b", r"\.enhanced\.", r"\.voice\.Alex$", r"[.-]compact\b")
_POOR = (r"^com\.apple\.eloquence\.", r"^com\.apple\.speech\.synthesis\.voice\.")  # robots, then jokes
# The usual accents of a language whose code is not also its country's, as French's is.
_USUAL_ACCENTS = ("en-gb", "en-us")


class SystemVoice(NamedTuple):
    """An installed voice: its id, and the languages that it speaks, such as "fr_FR"."""

    id: str
    languages: list[str]


def ranked_voices(voices: list[SystemVoice], language: str) -> list[str]:
    """The ids of the voices that speak a two-letter language, by quality and then by accent."""
    usual = (f"{language}-{language}", *_USUAL_ACCENTS)
    fitting = [
        # Of eSpeak's voices, the one with the shortest id is the plain one.
        (_quality_rank(voice.id), code not in usual, len(voice.id), number, voice.id)
        for number, voice in enumerate(voices)
        for code in (str(code).lower().replace("_", "-") for code in voice.languages)
        if code.split("-")[0] == language
    ]
    return list(dict.fromkeys(row[-1] for row in sorted(fitting)))


def _quality_rank(voice_id: str) -> int:
    """Lower is better. A voice whose id tells nothing gets 0."""
    ranks = (*enumerate(_GOOD, -len(_GOOD)), *enumerate(_POOR, 1))
    return next((rank for rank, pattern in ranks if re.search(pattern, voice_id)), 0)


@cache
def _installed_voices() -> list[SystemVoice]:
    import pyttsx3

    try:
        engine = pyttsx3.Engine()
    except Exception:  # there is no speech engine, which each driver says in its own way
        return []
    if sys.platform == "win32":
        return _sapi_voices()
    return [SystemVoice(voice.id, voice.languages) for voice in engine.getProperty("voices")]


def _sapi_voices() -> list[SystemVoice]:
    """Windows' voices. pyttsx3 2.99 lists none if one has two languages, as "409;9", or states no age."""
    import comtypes.client

    voices = []
    for token in comtypes.client.CreateObject("SAPI.SPVoice").GetVoices():
        try:
            numbers = [int(number, 16) for number in token.GetAttribute("Language").split(";")]
        except (comtypes.COMError, ValueError):
            continue
        voices.append(SystemVoice(token.Id, [locale.windows_locale.get(number, "") for number in numbers]))
    return voices


def samples_of(file: Path) -> tuple[int, bytes]:
    """The rate and the 16-bit samples of a mono sound file. macOS writes AIFF, and the others WAV."""
    samples, rate_hz = soundfile.read(file, dtype="int16")
    return rate_hz, samples.tobytes()


def _read_aloud(language: str, text: str, rank: int, file: Path) -> bytes:
    import pyttsx3

    if not (voices := ranked_voices(_installed_voices(), language)):
        return b"0"
    # A new engine for each line: on some systems an engine speaks only in its first run.
    engine, done = pyttsx3.Engine(), threading.Event()
    engine.connect("finished-utterance", lambda **_: done.set())
    engine.setProperty("voice", voices[rank % len(voices)])
    engine.setProperty("rate", WORDS_A_MINUTE)
    engine.save_to_file(text, str(file))
    engine.runAndWait()
    if not file.exists() or sys.platform == "linux":
        done.wait(_PATIENCE_S)
    rate_hz, pcm = samples_of(file)
    return b"%d %s" % (rate_hz, base64.b64encode(pcm))


def main() -> None:
    """Run the text-to-speech process: read a request a line, and answer each with its audio.

    The one command-line argument is the folder for temporary files.
    """
    # The engines print to standard output, so the answers get a copy of it to themselves.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for line in sys.stdin.buffer:
        language, text, rank = json.loads(line)
        with tempfile.TemporaryDirectory(dir=sys.argv[1], ignore_cleanup_errors=True) as folder:
            answers.write(_read_aloud(language, text, rank, Path(folder, "line.wav")) + b"\n")
        answers.flush()


if __name__ == "__main__":
    main()
